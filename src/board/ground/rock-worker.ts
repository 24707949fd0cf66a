import { findRock, type Survey } from "./find-rock";

self.onmessage = ({ data }: MessageEvent<Survey>): void => self.postMessage(findRock(data));
