export const RISKS = ['LOW', 'MEDIUM', 'HIGH', 'CRITICAL'] as const;

export type Risk = (typeof RISKS)[number] | 'UNKNOWN';

interface Reach {
  direct: number;
  total: number;
  processes?: number;
  modules?: number;
}

export function riskOf({ direct, total, processes = 0, modules = 0 }: Reach): Risk {
  const spread = Math.max(processes, modules);
  if (direct >= 30 || total >= 200 || spread >= 5) return 'CRITICAL';
  if (direct >= 15 || total >= 100 || spread >= 3) return 'HIGH';
  return direct >= 5 || total >= 30 ? 'MEDIUM' : 'LOW';
}
