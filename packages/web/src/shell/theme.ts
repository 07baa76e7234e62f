const THEME_KEY = 'gitnexus.theme';

/** Without a saved choice, the page follows the system. */
export function applyTheme(): void {
  const saved = localStorage.getItem(THEME_KEY);
  if (saved) document.documentElement.dataset.theme = saved;
}

export function switchTheme(): void {
  const system = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
  localStorage.setItem(THEME_KEY, (document.documentElement.dataset.theme ?? system) === 'dark' ? 'light' : 'dark');
  applyTheme();
}
