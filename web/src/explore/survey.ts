/** What the engine finds out about a puzzle after each edit. */

import { useQuery, type Query } from "../engine/hooks";
import { queues } from "../engine/queue";
import type { Estimate, HeatMap, Rating } from "../engine/results";
import type { Board, Candidate } from "../model/board";
import { useClashes } from "../ui/view";
import { useWarmUp } from "./warm-up";

export interface Survey {
  clashes: readonly number[];
  count: Query<bigint>;
  heat: Query<HeatMap>;
  /** These two stand in for the count and the heat map while those are slow. */
  estimate?: Estimate;
  candidates?: Board;
  /** The clues that would each leave one solution. */
  uniqueClues: readonly Candidate[];
  redundant?: readonly number[];
  rating?: Rating;
}

export function useSurvey(puzzle: Board, wantsHeat: boolean): Survey {
  const clashes = useClashes(puzzle);
  const count = useQuery(queues.count, "count", [puzzle]);
  const heat = useQuery(queues.heat, "heatMap", wantsHeat && [puzzle]);

  const isLate = (query: Query<unknown>): boolean => query.isSlow || query.state === "stopped";
  const estimate = useQuery(queues.details, "estimate", isLate(count) && [puzzle]).value;
  const candidates = useQuery(queues.details, "candidates", isLate(heat) && [puzzle]).value;
  const redundant = useQuery(queues.count, "redundant", !!count.value && [puzzle]).value;
  const rating = useQuery(queues.count, "rate", count.value === 1n && [puzzle]).value;
  useWarmUp(heat.state === "done" && count.state === "done");

  const { bestClues = [], counts = [] } = heat.value ?? {};
  const uniqueClues = bestClues.filter(({ cell, digit }) => counts[cell][digit - 1] === 1n);
  return { clashes, count, heat, estimate, candidates, uniqueClues, redundant, rating };
}

/** The share of the solutions that have each digit in `cell`. */
export function shares({ counts, total }: HeatMap, cell: number): number[] {
  return counts[cell].map((count) => Number(count) / Number(total));
}
