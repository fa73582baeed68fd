import { setImmediate } from "node:timers/promises";
// src/host/jobs/within.ts
function within(milliseconds, work) {
	return new Promise((resolve, reject) => {
		const timer = setTimeout(() => reject(new Error(`no answer within ${milliseconds} ms`)), milliseconds);
		work.then(resolve, reject).finally(() => clearTimeout(timer));
	});
}
// src/core/time.ts
var MINUTE = 6e4;
var HOUR = 60 * MINUTE;
var DAY = 24 * HOUR;
var FIRST = Date.parse("0000-01-01T00:00:00.000Z");
var LAST = Date.parse("9999-12-31T23:59:59.999Z");
var iso = (time) => new Date(Math.max(FIRST, Math.min(time, LAST))).toISOString();
var zoneHere;
function systemZone() {
	zoneHere ??= Intl.DateTimeFormat().resolvedOptions().timeZone;
	return zoneHere;
}
var formats = new Map();
var offsets = new Map();
function lookUpOffset(time, zone) {
	const format = formats.get(zone) ?? new Intl.DateTimeFormat("en", {
		timeZone: zone,
		timeZoneName: "longOffset"
	});
	formats.set(zone, format);
	const [, sign = "+", hours = 0, minutes = 0] = /GMT([+-])(\d+):(\d+)/.exec(format.format(time)) ?? [];
	return (sign === "-" ? -1 : 1) * (Number(hours) * HOUR + Number(minutes) * MINUTE);
}
function offsetOnDay(day, zone) {
	const key = zone + day;
	const offset = offsets.get(key) ?? lookUpOffset(day * 864e5, zone);
	offsets.set(key, offset);
	return offset;
}
function zoneOffset(time, zone) {
	const day = Math.floor(time / DAY);
	const offset = offsetOnDay(day, zone);
	return offset === offsetOnDay(day + 1, zone) ? offset : lookUpOffset(time, zone);
}
var localDay = (time, zone) => iso(time + zoneOffset(time, zone)).slice(0, 10);
var localTime = (time, zone) => iso(time + zoneOffset(time, zone)).slice(11, 16);
var addDays = (day, days) => iso(Date.parse(day) + days * DAY).slice(0, 10);
var daysBetween = (from, to) => (Date.parse(to) - Date.parse(from)) / DAY;
function startOfDay(day, zone) {
	const midnight = Date.parse(day);
	return midnight - zoneOffset(midnight - zoneOffset(midnight, zone), zone);
}
// src/core/refusal.ts
var Refusal = class extends Error {
	code;
	wording;
	constructor(code, zh, en) {
		super(en);
		this.code = code;
		this.wording = {
			zh,
			en
		};
	}
};
function explain(error, language) {
	if (error instanceof Refusal) return error.wording[language];
	return error instanceof Error ? error.message : String(error);
}
var causedBy = (error, code, zh, en) => new Refusal(code, `${zh}（${explain(error, "zh")}）`, `${en} (${explain(error, "en")})`);
var tooLarge = (limit, name) => new Refusal("too-large", `${name ? `${name} ` : "内容"}超过了 ${limit / 2 ** 20} MB 的上限`, `${name ?? "The body"} is over the limit of ${limit / 2 ** 20} MB`);
// src/core/ids.ts
var base36 = (value) => (value >>> 0).toString(36).padStart(7, "0").slice(1);
var newId = () => Array.from(crypto.getRandomValues(new Uint32Array(2)), base36).join("");
function hash32(text, seed = 0x811c9dc5) {
	let hash = seed;
	for (let i = 0; i < text.length; i++) {
		hash = Math.imul(hash ^ text.charCodeAt(i), 0x5bd1e995);
		hash ^= hash >>> 15;
	}
	hash = Math.imul(hash ^ hash >>> 16, 0x85ebca6b);
	return (hash ^ hash >>> 13) >>> 0;
}
function derivedId(...parts) {
	const text = parts.join("\0");
	return base36(hash32(text)) + base36(hash32(text, 0x9e3779b9));
}
var messageId = (card, turn, speaker) => derivedId(card, turn, speaker);
var FIRST_WORD = "keepsake-first-";
var isFirstWord = (turn) => turn.startsWith(FIRST_WORD);
// src/host/jobs/lease.ts
var PATIENCE = 3 * MINUTE;
function isOtherProcess(pid) {
	try {
		return pid !== process.pid && process.kill(pid, 0);
	} catch (error) {
		return error.code === "EPERM";
	}
}
var Lease = class {
	#db;
	#key;
	#token = "";
	#takenAt = 0;
	#watched = {
		token: "",
		since: 0
	};
	constructor(db, name) {
		this.#db = db;
		this.#key = `lease ${name}`;
	}
	async hold(work) {
		if (!this.#isFree() || !this.#db.transaction(() => this.#isFree() && this.#take())) return;
		try {
			await work();
		} finally {
			this.#db.run("DELETE FROM state WHERE key = ? AND json ->> 'token' = ?", this.#key, this.#token);
		}
	}
	confirm() {
		if (this.#db.state(this.#key)?.token !== this.#token) throw new Refusal("conflict", "另一个 DSH 接手了这件事", "Another DSH has taken this over");
		if (performance.now() - this.#takenAt > PATIENCE / 6) this.#take();
	}
	#take() {
		this.#token = newId();
		this.#takenAt = performance.now();
		this.#db.setState(this.#key, {
			pid: process.pid,
			token: this.#token
		});
		return true;
	}
	#isFree() {
		const holder = this.#db.state(this.#key);
		if (!holder || !isOtherProcess(holder.pid)) return true;
		if (holder.token !== this.#watched.token) this.#watched = {
			token: holder.token,
			since: performance.now()
		};
		return performance.now() - this.#watched.since > PATIENCE;
	}
};
// src/host/jobs/pace.ts
var SLICE = 3;
var lastPause = 0;
async function pace() {
	if (performance.now() - lastPause < SLICE) return;
	await setImmediate();
	lastPause = performance.now();
}
var FIRST_RETRY = 5e3;
var backOff = (failures, longest) => Math.min(longest, FIRST_RETRY * 2 ** (failures - 1));
var Jobs = class {
	#store;
	#problems;
	#scheduled = [];
	#stopping = new AbortController();
	#timer = setInterval(() => this.#tick(), 500).unref();
	constructor(store, problems) {
		this.#store = store;
		this.#problems = problems;
	}
	add(job) {
		const scheduled = {
			job,
			lease: new Lease(this.#store.db, job.name),
			failures: 0,
			restsUntil: 0
		};
		this.#scheduled.push(scheduled);
		return async () => {
			await scheduled.running;
			await this.#run(scheduled);
		};
	}
	async stop() {
		clearInterval(this.#timer);
		this.#stopping.abort();
		await Promise.all(this.#scheduled.map(({ running }) => running));
	}
	#tick() {
		for (const scheduled of this.#scheduled) if (performance.now() >= scheduled.restsUntil) this.#run(scheduled);
	}
	#run(scheduled) {
		scheduled.running ??= this.#attempt(scheduled).finally(() => {
			scheduled.running = void 0;
		});
		return scheduled.running;
	}
	async #attempt(scheduled) {
		const { job, lease } = scheduled;
		const { db } = this.#store;
		const stopped = this.#stopping.signal;
		async function pause() {
			await pace();
			await db.writable();
			stopped.throwIfAborted();
			if (!job.isShared) lease.confirm();
		}
		const work = async () => job.work({
			stopped,
			pause
		});
		try {
			await db.writable();
			stopped.throwIfAborted();
			this.#store.catchUp();
			if (job.isDue()) await (job.isShared ? work() : lease.hold(work));
			scheduled.failures = 0;
			this.#problems.delete(job.name);
		} catch (error) {
			scheduled.restsUntil = performance.now() + backOff(++scheduled.failures, 5 * MINUTE);
			if (!stopped.aborted && error !== db.problem) this.#problems.set(job.name, causedBy(error, "unavailable", ...job.trouble));
		}
	}
};
export { startOfDay as C, within as E, localTime as S, zoneOffset as T, MINUTE as _, FIRST_WORD as a, iso as b, isFirstWord as c, Refusal as d, causedBy as f, HOUR as g, DAY as h, isOtherProcess as i, messageId as l, tooLarge as m, backOff as n, derivedId as o, explain as p, pace as r, hash32 as s, Jobs as t, newId as u, addDays as v, systemZone as w, localDay as x, daysBetween as y };
