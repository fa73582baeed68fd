import { createRequire } from "node:module";
import { join } from "node:path";
import fs from "node:fs";
import { Session } from "node:inspector/promises";
import { performance } from "node:perf_hooks";
import { getHeapStatistics } from "node:v8";
// \0rolldown/runtime.js
var __commonJSMin = (cb, mod) => () => (mod || (cb((mod = { exports: {} }).exports, mod, mod.exports), cb = null), mod.exports);
var __require = (() => createRequire(import.meta.url))();
// src/host/jobs/release-memory.ts
var WORTH_RELEASING = 32 * 2 ** 20;
var IDLE = .05;
var size = () => getHeapStatistics().total_heap_size + getHeapStatistics().external_memory;
var settled = size();
var load = performance.eventLoopUtilization();
async function collectGarbage() {
	const session = new Session();
	session.connect();
	await session.post("HeapProfiler.collectGarbage");
	setImmediate(() => session.disconnect());
}
var releaseMemory = {
	name: "memory",
	trouble: ["没能释放内存", "Memory could not be released"],
	isShared: true,
	isDue() {
		const { utilization } = performance.eventLoopUtilization(load);
		load = performance.eventLoopUtilization();
		return utilization < IDLE && size() > settled + WORTH_RELEASING;
	},
	async work() {
		await collectGarbage();
		settled = size();
	}
};
var MODEL = process.env.KEEPSAKE_TEST_MODEL ? JSON.parse(process.env.KEEPSAKE_TEST_MODEL) : {
	repository: "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
	revision: "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
	tokenizer: {
		name: "tokenizer.json",
		size: 9081518,
		sha256: "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8"
	},
	weights: {
		name: "model.safetensors",
		size: 470641600,
		sha256: "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b"
	}
};
var FILES = [MODEL.tokenizer, MODEL.weights];
var HUB = "https://huggingface.co";
var addressOf = (hub, { name }) => `${hub.replace(/\/+$/, "")}/${MODEL.repository}/resolve/${MODEL.revision}/${name}`;
var sizeAt = (path) => fs.statSync(path, { throwIfNoEntry: false })?.size ?? 0;
var isIn = (folder, { name, size }) => sizeAt(join(folder, name)) === size;
export { isIn as a, releaseMemory as c, addressOf as i, __commonJSMin as l, HUB as n, sizeAt as o, MODEL as r, collectGarbage as s, FILES as t, __require as u };
