import { addProofs, underProofs } from './proofs.js';
import { commonProofs, join, type Proof, type Value } from './values.js';

/** The variables, and what has been checked, at one point of a function. */
export class State {
  constructor(
    readonly values = new Map<number, Value>(),
    public proofs: readonly Proof[] = [],
  ) {}

  copy(): State {
    return new State(new Map(this.values), this.proofs);
  }

  prove(proofs: readonly Proof[] | undefined): void {
    if (!proofs?.length) return;
    this.proofs = addProofs(this.proofs, proofs);
    for (const [variable, value] of this.values) this.values.set(variable, underProofs(value, proofs));
  }

  /** Takes in another way to this point, and says whether that added anything. `unset` gives a variable that one lacks. */
  absorb(other: State, unset: (variable: number) => Value | undefined): boolean {
    const proofs = commonProofs(this.proofs, other.proofs)!;
    let isChanged = proofs !== this.proofs;
    this.proofs = proofs;
    const take = (variable: number, known: Value | undefined, value: Value | undefined): void => {
      const joined = known && value ? join(known, value) : (known ?? value)!;
      if (joined === this.values.get(variable)) return;
      this.values.set(variable, joined);
      isChanged = true;
    };
    for (const [variable, known] of this.values) take(variable, known, other.values.get(variable) ?? unset(variable));
    for (const [variable, value] of other.values)
      if (!this.values.has(variable)) take(variable, unset(variable), value);
    return isChanged;
  }
}
