import { type FloorPlan, findRock } from "./find-rock";

self.onmessage = ({ data }: MessageEvent<FloorPlan>): void => self.postMessage(findRock(data));
