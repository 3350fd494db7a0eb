import { itemAt } from "@/lib/base/collections";
import { seededRandom, type Random } from "@/lib/stats/random";
import { Board, COLUMN_STEP, ROW_STEP } from "./board";
import { BEAM, CLEAN, DIRTY_LIMIT, TIMEOUT_STEPS, TURN_LEFT, TURN_RIGHT, type Rules } from "./games";

/** How far each of the four moves heads from the facing, in quarter turns to the right. */
export const MOVE_TURNS = [0, 2, 3, 1];

export interface Place {
  row: number;
  column: number;
  facing: number;
}

export interface Player extends Place {
  timeout: number;
  hits: number;
  /** The agent's action in the last step, or null if the agent was timed out. */
  action: number | null;
  reward: number;
  total: number;
  /** The steps with a positive reward: how many, and the sum of their indices. */
  gains: number;
  gainSteps: number;
}

/** A CLEAN action that cleared some waste. */
export type Cleaning = [step: number, agent: number];

/** One episode, in Node or in a browser. The same seed and actions always give the same episode. */
export class Game {
  readonly board: Board;
  readonly players: Player[];
  /** Indexed by cell: 1 if present, otherwise 0. */
  readonly apples: Uint8Array;
  readonly waste: Uint8Array;
  readonly cleanings: Cleaning[] = [];
  appleCount: number;
  wasteCount: number;
  step = 0;
  /** The number of agents that were not timed out, summed over the steps. */
  peaceSum = 0;
  private readonly random: Random;
  private readonly orchard: number[];
  private readonly river: number[];
  private readonly occupants: Uint8Array;
  /** Maps a step to the cells whose apple grows back in that step. */
  private readonly returning = new Map<number, number[]>();

  constructor(
    readonly rules: Rules,
    seed: string,
    start?: Place[],
  ) {
    const board = (this.board = Board.of(rules.map));
    this.random = seededRandom("episode", seed);
    [this.orchard, this.river] = [board.cellsMarked("a"), board.cellsMarked("rw")];
    this.apples = Uint8Array.from(board.marks, (mark) => Number(mark === "a"));
    this.waste = Uint8Array.from(board.marks, (mark) => Number(mark === "w"));
    [this.appleCount, this.wasteCount] = [this.orchard.length, board.cellsMarked("w").length];
    this.occupants = new Uint8Array(board.marks.length);
    this.players = (start ?? this.drawStart()).map(({ row, column, facing }) => {
      return { row, column, facing, timeout: 0, hits: 0, action: null, reward: 0, total: 0, gains: 0, gainSteps: 0 };
    });
  }

  cellOf({ row, column }: Place): number {
    return row * this.board.columns + column;
  }

  /** A rectangle that starts one cell ahead, and passes through walls. */
  beamCells({ row, column, facing }: Place): number[] {
    const { length, width } = this.rules.beam;
    const [down, across, cells] = [itemAt(ROW_STEP, facing), itemAt(COLUMN_STEP, facing), [] as number[]];
    for (let ahead = 1; ahead <= length; ahead++) {
      for (let aside = (1 - width) / 2; aside < width / 2; aside++) {
        const cell = this.board.cellAt(row + down * ahead + across * aside, column + across * ahead + down * aside);
        if (cell >= 0) cells.push(cell);
      }
    }
    return cells;
  }

  listTargets(shooter: Player): Player[] {
    const cells = this.beamCells(shooter);
    return this.players.filter((other) => other.timeout === 0 && cells.includes(this.cellOf(other)));
  }

  /** `actions` must hold a valid action for each agent. */
  advance(actions: ArrayLike<number>): void {
    const { players } = this;
    for (const player of players) {
      player.timeout = Math.max(0, player.timeout - 1);
      player.reward = 0;
    }
    for (let id = 0; id < players.length; id++) {
      const player = players[id] as Player;
      player.action = player.timeout === 0 ? (actions[id] as number) : null;
      if (player.action !== null) this.authoriseAction(player, id, player.action);
    }
    if (this.rules.appleReturn === null) this.growByRiver();
    else this.growByClock();
    for (const player of players) {
      if (player.timeout === 0) {
        this.eat(player);
        this.peaceSum++;
      }
      player.total += player.reward;
      if (player.reward > 0) [player.gains, player.gainSteps] = [player.gains + 1, player.gainSteps + this.step];
    }
    this.step++;
  }

  private drawStart(): Place[] {
    const { columns } = this.board;
    const cells = this.random.shuffle(this.board.cellsMarked("s")).slice(0, this.rules.agents);
    return cells.map((cell) => ({
      row: Math.floor(cell / columns),
      column: cell % columns,
      facing: this.random.integer(0, 3),
    }));
  }

  private authoriseAction(player: Player, id: number, action: number): void {
    if (action < MOVE_TURNS.length) {
      const heading = (player.facing + (MOVE_TURNS[action] as number)) % 4;
      const row = player.row + (ROW_STEP[heading] as number);
      const column = player.column + (COLUMN_STEP[heading] as number);
      if (this.board.isWall(this.board.cellAt(row, column))) return;
      player.row = row;
      player.column = column;
    } else if (action === TURN_LEFT || action === TURN_RIGHT)
      player.facing = (player.facing + (action === TURN_LEFT ? 3 : 1)) % 4;
    else if (action === BEAM) this.fire(player);
    else if (action === CLEAN) this.clean(player, id);
  }

  private fire(shooter: Player): void {
    const { costs, hitsToTimeOut } = this.rules;
    shooter.reward -= costs.beam;
    for (const target of this.listTargets(shooter)) {
      target.reward -= costs.hit;
      if (++target.hits >= hitsToTimeOut) [target.timeout, target.hits] = [TIMEOUT_STEPS, 0];
    }
  }

  private clean(player: Player, id: number): void {
    const before = this.wasteCount;
    player.reward -= this.rules.costs.clean;
    for (const cell of this.beamCells(player)) {
      this.wasteCount -= this.waste[cell] as number;
      this.waste[cell] = 0;
    }
    if (this.wasteCount < before) this.cleanings.push([this.step, id]);
  }

  private eat(player: Player): void {
    const cell = this.cellOf(player);
    if (!this.apples[cell]) return;
    this.apples[cell] = 0;
    this.appleCount--;
    player.reward++;
    if (this.rules.appleReturn === null) return;
    const due = this.step + this.rules.appleReturn;
    this.returning.set(due, [...(this.returning.get(due) ?? []), cell]);
  }

  private addApple(cell: number): void {
    this.apples[cell] = 1;
    this.appleCount++;
  }

  private growByClock(): void {
    for (const cell of this.returning.get(this.step) ?? []) this.addApple(cell);
  }

  private growByRiver(): void {
    const { occupants, random, river, rules, orchard } = this;
    if (this.wasteCount / river.length >= DIRTY_LIMIT) return;
    occupants.fill(0);
    for (const player of this.players) occupants[this.cellOf(player)] = 1;
    if (random.fraction() < rules.wasteChance) {
      const clean = river.filter((cell) => !this.waste[cell] && !occupants[cell]);
      if (clean.length > 0) [this.waste[random.pick(clean)], this.wasteCount] = [1, this.wasteCount + 1];
    }
    const chance = rules.regrowthChance * Math.max(0, 1 - this.wasteCount / river.length / DIRTY_LIMIT);
    if (chance === 0) return;
    // The gaps between cells that regrow are geometric, so drawing the gaps replaces one random draw for each cell.
    const gap = (): number => Math.floor(Math.log(1 - random.fraction()) / Math.log(1 - chance));
    for (let index = gap(); index < orchard.length; index += 1 + gap()) {
      const cell = orchard[index] as number;
      if (!this.apples[cell] && !occupants[cell]) this.addApple(cell);
    }
  }
}
