import "../../client/no-eval";
import { treeOf } from "./page-tree";

self.onmessage = ({ data }: MessageEvent<string>): void => self.postMessage(treeOf(data));
