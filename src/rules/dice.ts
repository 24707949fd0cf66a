export interface Dice {
  /** A whole number from 1 to `sides`. */
  roll(sides: number): number;
}
