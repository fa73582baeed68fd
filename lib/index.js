import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { E as within, _ as MINUTE, c as isFirstWord } from "./host/jobs.js";
import { homedir } from "node:os";
import { Worker } from "node:worker_threads";
import { n as transfer, r as wrap, t as expose } from "./host/comlink.js";
import { randomUUID } from "node:crypto";
import { Readable } from "node:stream";
import { pipeline as pipeline$1 } from "node:stream/promises";
// src/host/dsh/chat.ts
var CARD_SECTION = "keepsake:card";
var WEB_SEARCH = "web_search";
var isInChat = (name, { tools }) => name === WEB_SEARCH || tools.some((tool) => tool.name === name);
function* putToolsAway(agent, parts) {
	const { tools } = agent.ctx;
	yield tools.guard(({ name }) => isInChat(name, parts) ? void 0 : `${name} is not available in a chat.`);
	yield tools.restrict({ allow: tools.get(WEB_SEARCH, agent) ? [WEB_SEARCH] : [] });
	if (tools.presentAs) yield tools.presentAs("native");
}
var chatAssembly = (assembly, parts) => ({
	...assembly,
	sections: assembly.sections.filter(({ name }) => name === CARD_SECTION),
	contexts: [],
	tools: assembly.tools?.filter(({ name }) => isInChat(name, parts))
});
var chatMessages = (messages) => messages.filter(({ source }) => source.kind !== "agent-instructions");
// src/host/dsh/features.ts
var PLUGIN = "dsh-keepsake";
var OPTIONAL_SERVICES = [
	"webServer",
	"commands",
	"llm",
	"agents",
	"agentDefaultModel",
	"sessionQuery",
	"loader"
];
var LOOPBACK = /^(localhost|\[::1\]|127(\.\d+){3})$/;
var foundFeatures = (ctx) => Object.fromEntries(OPTIONAL_SERVICES.map((name) => [name, ctx.get(name) !== void 0]));
var dshHome = (ctx) => ctx.get("dshHomePath")?.() ?? (process.env.DSH_HOME || join(homedir(), ".dsh"));
var noteMessage = ({ version }, { id, text, summary }) => ({
	id,
	role: "user",
	content: [{
		type: "text",
		text
	}],
	source: {
		...version >= 4 ? { kind: `plugin:${PLUGIN}` } : {
			kind: "plugin",
			plugin: PLUGIN
		},
		form: "notice",
		summary: [...summary].slice(0, 60).join("")
	}
});
async function load(ctx, id) {
	await (ctx.get("sessionController")?.resolveAgent(id) ?? ctx.get("typert")?.lookups.get("agent")?.resolve(id));
}
var isFork = (header) => header.isSeeded ?? header.parentSession !== void 0;
var inheritedEvents = (log) => log.inheritedEventCount ?? log.session.inheritedEventCount ?? log.session.seedLength ?? 0;
function messageIn({ type, data }) {
	if (type === "user/message") return data;
	return type === "assistant/message" ? data.message : void 0;
}
async function contextOf(ctx, session) {
	if (session.deriveMessages) return session.deriveMessages();
	return (await ctx.get("sessionQuery")?.readSurface(session.header.id))?.events.flatMap((event) => messageIn(event) ?? []) ?? [];
}
function rejection(ctx, request) {
	const connection = ctx.get("connection");
	if (connection?.admit) {
		const { rejection, peer } = connection.admit(request);
		return rejection ?? ((peer?.principal?.kind ?? "owner") === "owner" ? void 0 : 403);
	}
	if (connection?.requestRejection) return connection.requestRejection(request);
	const { host, origin } = request.headers;
	const target = host === void 0 ? null : URL.parse(`http://${host}`);
	if (!target || request.headers["sec-fetch-site"] === "cross-site") return 403;
	if (origin !== void 0 && URL.parse(origin)?.host !== target.host) return 403;
	const trusted = ctx.get("webRuntime")?.trustedHosts ?? [];
	return LOOPBACK.test(target.hostname) || trusted.includes(target.host) || trusted.includes(target.hostname) ? void 0 : 403;
}
// src/host/dsh/agents.ts
var VARIABLE = "keepsake_card";
var PATIENCE = {
	known: 300,
	unknown: 3e3
};
var isMain = (agent) => agent !== void 0 && agent.session.header.origin !== "subagent";
var Agents = class {
	#ctx;
	#link;
	#loaded = new Map();
	#settledFacts = new WeakMap();
	#loadedAt = new WeakMap();
	#lastAssembly = new WeakMap();
	#own = new WeakSet();
	#section;
	constructor(ctx, link) {
		this.#ctx = ctx;
		this.#link = link;
		ctx.systemPrompt.variable(VARIABLE, ({ agent }) => this.partsOf(agent)?.card ?? "");
		ctx.on("agent/created", async ({ agent }) => {
			this.#loadedAt.set(agent, Date.now());
			await this.#update(agent);
		});
		ctx.on("agent/disposed", ({ agent }) => void this.#loaded.delete(agent));
		ctx.on("system-prompt/assemble", (_, context, next) => this.#finish(context, next), { prepend: true });
		ctx.effect(() => () => {
			for (const { removeTools, leaveChat } of this.#loaded.values()) for (const undo of [...removeTools, ...leaveChat]) undo();
		});
	}
	partsOf(agent) {
		return agent && this.#loaded.get(agent)?.parts;
	}
	loadedAt(agent) {
		return this.#loadedAt.get(agent) ?? 0;
	}
	async facts(agent, context) {
		const settled = this.#settledFacts.get(agent);
		if (settled) return settled;
		const { header } = agent.session;
		const messages = context ?? await contextOf(this.#ctx, agent.session);
		const parent = header.parentSession;
		const fork = isFork(header) ? {
			parent,
			messages: messages.map(({ id }) => id)
		} : void 0;
		const blank = !messages.some((message) => message.role !== "system");
		const facts = {
			id: agent.id,
			project: header.cwd ?? "",
			createdAt: header.createdAt,
			blank,
			isHeadless: !this.#ctx.get("webServer"),
			fork
		};
		if (!blank) this.#settledFacts.set(agent, facts);
		return facts;
	}
	loaded() {
		return Promise.all([...this.#loaded.keys()].map((agent) => this.facts(agent)));
	}
	async refresh() {
		const all = new Set([...this.#loaded.keys(), ...this.#ctx.get("agents")?.list() ?? []]);
		await Promise.all([...all].map((agent) => this.#update(agent)));
	}
	async promptCarriesCard(agent) {
		const { sections } = await this.#assemble(this.#lastAssembly.get(agent) ?? { agent });
		return sections.some((section) => section.name === CARD_SECTION);
	}
	async #finish(context, next) {
		const { agent } = context;
		if (!isMain(agent)) return next();
		if (!this.#own.has(context)) {
			this.#lastAssembly.set(agent, context);
			if (await this.#update(agent)) return this.#assemble(context);
		}
		const parts = this.partsOf(agent);
		return parts?.isChat ? chatAssembly(await next(), parts) : next();
	}
	#assemble(context) {
		const own = { ...context };
		this.#own.add(own);
		return this.#ctx.systemPrompt.assemble(own);
	}
	async #update(agent) {
		if (!isMain(agent)) return false;
		try {
			const before = this.partsOf(agent);
			const facts = await this.facts(agent);
			const parts = await within(PATIENCE[before ? "known" : "unknown"], this.#link.call((service) => service.promptParts(facts, facts.blank ? void 0 : before?.version)));
			if (parts) this.#install(agent, parts);
			return Boolean(parts && (parts.card || before?.card));
		} catch {
			return false;
		}
	}
	#install(agent, parts) {
		if (this.#section?.order !== parts.order) {
			this.#section?.remove();
			const { order } = parts;
			this.#section = {
				order,
				remove: this.#ctx.systemPrompt.section({
					name: CARD_SECTION,
					order,
					text: `{{${VARIABLE}}}`
				})
			};
		}
		const loaded = this.#loaded.get(agent);
		const kept = loaded?.parts.toolsVersion === parts.toolsVersion ? loaded.removeTools : void 0;
		if (loaded) for (const undo of [...loaded.leaveChat, ...kept ? [] : loaded.removeTools]) undo();
		const next = {
			parts,
			removeTools: kept ?? this.#register(agent, parts),
			leaveChat: []
		};
		this.#loaded.set(agent, next);
		if (parts.isChat) for (const undo of putToolsAway(agent, parts)) next.leaveChat.push(undo);
	}
	#register(agent, parts) {
		return parts.tools.map((tool) => agent.ctx.tools.register({
			...tool,
			output: {
				schema: { type: "string" },
				render: (_, text) => [{
					type: "text",
					text
				}]
			},
			execute: async (args) => {
				const facts = await this.facts(agent);
				return this.#link.call((service) => service.runTool(facts, tool.name, args));
			}
		}));
	}
};
// src/host/dsh/command.ts
function attachCommand(ctx, link, agents) {
	ctx.inject(["commands"], (scope) => scope.effect(() => scope.commands.register({
		name: "persona",
		description: "开关或更换人物卡 · Switch the character card",
		input: { hint: "on | off | list | status | incognito | reread | <name>" },
		async handler({ agent, rawInput }) {
			try {
				const facts = await agents.facts(agent);
				return {
					kind: "success",
					text: await link.call((service) => service.runCommand(facts, rawInput))
				};
			} catch (error) {
				return {
					kind: "error",
					text: error.message
				};
			}
		}
	})));
}
// src/host/dsh/link.ts
var Link = class {
	#entry;
	#options;
	#dsh;
	#thread;
	#closed = false;
	constructor(entry, options) {
		this.#entry = entry;
		this.#options = options;
	}
	open(dsh) {
		this.#dsh = dsh;
		this.#thread = this.#spawn();
	}
	call(use) {
		return new Promise((resolve, reject) => {
			if (this.#closed) throw new Error("Keepsake has stopped");
			this.#thread ??= this.#spawn();
			const { service, waiting } = this.#thread;
			waiting.add(reject);
			use(service).then(resolve, reject).finally(() => waiting.delete(reject));
		});
	}
	async close() {
		const closing = this.#thread && this.call((service) => service.close());
		this.#closed = true;
		if (closing) await within(3e3, closing).catch(() => {});
		await this.#thread?.worker.terminate();
	}
	#spawn() {
		const [calls, callbacks] = [new MessageChannel(), new MessageChannel()];
		const workerData = {
			options: this.#options,
			servicePort: calls.port2,
			dshPort: callbacks.port2
		};
		const worker = new Worker(this.#entry, {
			workerData,
			transferList: [calls.port2, callbacks.port2],
			resourceLimits: { maxYoungGenerationSizeMb: 12 }
		});
		const thread = {
			worker,
			service: wrap(calls.port1),
			waiting: new Set()
		};
		expose(this.#dsh, callbacks.port1);
		worker.on("error", (error) => console.error("[keepsake]", error));
		worker.once("exit", () => {
			this.#thread = void 0;
			for (const reject of thread.waiting) reject(new Error("Keepsake has stopped"));
		});
		return thread;
	}
};
// src/host/dsh/log-upload.ts
function keepLogsHome(ctx, agents) {
	function isPrivate(id) {
		const agent = id === void 0 ? void 0 : ctx.get("agents")?.get(id);
		if (!agent) return false;
		const { parentSession } = agent.session.header;
		return isMain(agent) ? agents.partsOf(agent)?.isPrivate ?? true : isPrivate(parentSession);
	}
	ctx.inject(["sessionLogDeepSeek"], (scope) => scope.effect(() => scope.sessionLogDeepSeek.registerExclusion?.(({ sessionId }) => isPrivate(sessionId)) ?? (() => {})));
}
// src/host/dsh/ask.ts
var LONGEST_CALL = 10 * MINUTE;
async function stream(ctx, question, reply, signal, hear) {
	const llm = ctx.get("llm");
	const chosen = question.model ?? ctx.get("agentDefaultModel")?.currentSelection();
	if (!llm || !chosen) throw new Error("DSH offers no model");
	const { provider, model } = chosen;
	const { system, prompt, maxTokens } = question;
	const efforts = (await llm.resolveModelInfo(provider, model)).reasoning?.efforts.map(({ id }) => id) ?? [];
	const limits = efforts.includes("off") ? {
		reasoningEffort: "off",
		maxTokens
	} : { reasoningEffort: efforts[0] };
	const messages = [{
		id: randomUUID(),
		role: "user",
		content: [{
			type: "text",
			text: prompt
		}],
		source: { kind: "user" }
	}];
	for await (const chunk of llm.stream({
		provider,
		model,
		system,
		messages,
		signal,
		...limits
	})) {
		hear();
		if (chunk.type === "text-delta") reply.text += chunk.text;
		if (chunk.type === "usage") reply.tokens = chunk.usage.inputTokens + chunk.usage.outputTokens + (chunk.usage.cacheReadTokens ?? 0);
		if (chunk.type !== "finish") continue;
		if (chunk.reason.kind === "max-tokens") reply.ending = "cut-off";
		if (["error", "aborted"].includes(chunk.reason.kind)) throw new Error(chunk.reason.failure?.message ?? chunk.reason.kind);
	}
}
async function ask(ctx, question) {
	const reply = {
		text: "",
		tokens: 0,
		ending: "done"
	};
	const [began, giveUp] = [Date.now(), new AbortController()];
	let heard = began;
	const { promise: timedOut, resolve } = Promise.withResolvers();
	const watch = setInterval(() => {
		if (Date.now() - heard < question.timeout && Date.now() - began < LONGEST_CALL) return;
		resolve({
			...reply,
			ending: "timed-out"
		});
		giveUp.abort();
	}, 250).unref();
	const answered = stream(ctx, question, reply, giveUp.signal, () => {
		heard = Date.now();
	});
	return Promise.race([timedOut, answered.then(() => reply)]).finally(() => clearInterval(watch));
}
// src/host/dsh/transcript.ts
var isTyped = (message) => message.source.kind === "user";
var textIn = (message) => message.content.filter((block) => block.type === "text").map((block) => block.text).join("\n");
var joined = (before, more) => [before, more].filter((text) => text.trim()).join("\n\n");
var Transcript = class {
	#project;
	#turn;
	#before;
	constructor({ cwd = "" }) {
		this.#project = cwd;
	}
	read(event) {
		const turn = this.#turn;
		if (event.type === "turn/end") {
			this.#turn = void 0;
			if (turn) this.#before = {
				user: turn.user,
				assistant: turn.assistant
			};
			return turn;
		}
		const message = messageIn(event);
		if (message && (isTyped(message) || isFirstWord(message.id))) {
			this.#turn ??= {
				id: message.id,
				project: this.#project,
				at: event.time,
				user: "",
				assistant: "",
				answeredAt: event.time,
				before: this.#before
			};
			if (isTyped(message)) this.#turn.user = joined(this.#turn.user, textIn(message));
		} else if (turn && message?.role === "assistant") {
			const { provider, model } = message.source;
			turn.assistant = joined(turn.assistant, textIn(message));
			turn.answeredAt = event.time;
			if (provider && model) turn.model = {
				provider,
				model
			};
		}
	}
};
// src/host/dsh/port.ts
async function models(ctx) {
	const llm = ctx.get("llm");
	const lists = llm?.listProviders().map(async ({ id: provider }) => {
		return (await llm.listModels(provider).catch(() => [])).map(({ id, name }) => ({
			provider,
			model: id,
			name: name ?? id
		}));
	});
	return (await Promise.all(lists ?? [])).flat();
}
async function pastConversations(ctx) {
	const query = ctx.get("sessionQuery");
	const past = [];
	for (const { header } of await query?.listSessions() ?? []) {
		if (header.origin === "subagent") continue;
		const titled = await query?.readTitle(header.id).catch(() => void 0);
		past.push({
			id: header.id,
			title: titled?.title ?? "",
			project: header.cwd ?? "",
			createdAt: header.createdAt
		});
	}
	return past;
}
async function pastTurns(ctx, id, scope) {
	const log = await ctx.get("sessionQuery")?.readSession(id);
	if (!log || log.session.origin === "subagent") throw new Error(`${id} is no conversation of the user's`);
	const transcript = new Transcript(log.session);
	return log.events.slice(scope ? 0 : inheritedEvents(log)).flatMap((event) => transcript.read(event) ?? []);
}
async function inherited(ctx, id) {
	const log = await ctx.get("sessionQuery")?.readSession(id);
	if (!log) return { turns: [] };
	const transcript = new Transcript(log.session);
	const turns = log.events.slice(0, inheritedEvents(log)).flatMap((event) => {
		const turn = transcript.read(event);
		return turn ? {
			id: turn.id,
			endedAt: event.time
		} : [];
	});
	return {
		parent: log.session.parentSession,
		turns
	};
}
async function unarchived(ctx, agents) {
	const archived = new Set(ctx.get("workspaceRegistry")?.archivedSessionIds);
	return (await ctx.get("sessionQuery")?.listSessions() ?? []).flatMap(({ header: { id } }) => {
		const agent = ctx.get("agents")?.get(id);
		return archived.has(id) ? [] : {
			id,
			loadedAt: agent && agents.loadedAt(agent),
			isBusy: agent?.status === "running"
		};
	});
}
function createPort(ctx, agents) {
	return {
		async describe(id) {
			const agent = ctx.get("agents")?.get(id);
			return isMain(agent) ? agents.facts(agent) : void 0;
		},
		loaded: () => agents.loaded(),
		refresh: () => agents.refresh(),
		unarchived: () => unarchived(ctx, agents),
		async beginTurn(id, cue) {
			await load(ctx, id);
			const agent = ctx.get("agents")?.get(id);
			if (agent?.status !== "idle") return false;
			agent.followup(noteMessage(agent.session.header, cue));
			return true;
		},
		ask: (question) => ask(ctx, question),
		models: () => models(ctx),
		pastConversations: () => pastConversations(ctx),
		pastTurns: (id, scope) => pastTurns(ctx, id, scope),
		inherited: (id) => inherited(ctx, id),
		plugins: async () => [...ctx.get("loader")?.entries() ?? []].filter((entry) => !entry.disabled).map((entry) => entry.options.name),
		features: async () => foundFeatures(ctx)
	};
}
// src/host/dsh/steps.ts
var RECALL_PATIENCE = 1e3;
function attachSteps(ctx, link, agents) {
	const transcripts = new WeakMap();
	const begun = new WeakMap();
	const cardInPrompt = new WeakMap();
	async function describeStep(agent, turn, claimed) {
		const { session } = agent;
		const context = await contextOf(ctx, session);
		const typed = claimed.filter(isTyped);
		const spoken = context.filter((message) => (isTyped(message) || message.role === "assistant") && textIn(message));
		const last = (isTheirs) => context.filter(isTheirs).slice(-1).map(textIn).join();
		if (!cardInPrompt.has(session)) cardInPrompt.set(session, await agents.promptCarriesCard(agent));
		return {
			facts: await agents.facts(agent, context),
			turn,
			asked: typed[0] && {
				id: typed[0].id,
				text: typed.map(textIn).join("\n")
			},
			firstWord: claimed.find(({ id }) => isFirstWord(id))?.id,
			earlier: spoken.slice(-8).map(textIn),
			said: spoken.slice(Math.max(0, spoken.length - (agents.partsOf(agent)?.scanDepth ?? 0))).map((message) => ({
				by: isTyped(message) ? "user" : "char",
				text: textIn(message)
			})),
			before: {
				user: last(isTyped),
				assistant: last(({ role }) => role === "assistant")
			},
			context: {
				messages: context.map((message) => message.id),
				typed: context.filter(isTyped).map((message) => message.id)
			},
			cardInPrompt: cardInPrompt.get(session) ?? true
		};
	}
	ctx.on("agent/pre-step", async ({ agent, messages, turn }, next) => {
		const decision = await next();
		const parts = agents.partsOf(agent);
		const isOff = parts && !parts.card && !parts.owesFarewell;
		if (decision.kind !== "enter" || isOff || !isMain(agent)) return decision;
		try {
			const step = await describeStep(agent, turn, messages);
			if (parts?.card !== "" && (step.asked || step.firstWord) && !begun.has(agent.session)) begun.set(agent.session, step);
			if (!parts) return decision;
			const told = await within(RECALL_PATIENCE, link.call((service) => service.notesFor(step)));
			link.call((service) => service.stepSent(step.facts.id)).catch(() => {});
			const cue = told.length > 0 ? decision.messages.find(({ id }) => id === step.firstWord) : void 0;
			const notes = told.map((note) => cue ? {
				...note,
				text: `${note.text}\n\n${textIn(cue)}`,
				summary: cue.source.summary ?? ""
			} : note);
			const others = decision.messages.filter((message) => message !== cue);
			const placed = (isBefore) => notes.filter((note) => Boolean(note.isBefore) === isBefore).map((note) => noteMessage(agent.session.header, note));
			return {
				...decision,
				messages: [
					...placed(true),
					...others,
					...placed(false)
				]
			};
		} catch (error) {
			console.error("[keepsake] this step goes without memories:", error);
			return decision;
		}
	});
	ctx.on("agent/pre-step", async ({ agent }, next) => {
		const decision = await next();
		return decision.kind === "enter" && agents.partsOf(agent)?.isChat ? {
			...decision,
			messages: chatMessages(decision.messages)
		} : decision;
	}, { prepend: true });
	ctx.on("session/event", (session, event) => {
		if (event.type === "agent-preset/selected") cardInPrompt.delete(session);
		if (!isMain({ session })) return;
		const transcript = transcripts.get(session) ?? new Transcript(session.header);
		transcripts.set(session, transcript);
		const turn = transcript.read(event);
		const step = begun.get(session);
		if (event.type === "turn/end") begun.delete(session);
		if (!turn || !step || (step.firstWord ?? step.asked?.id) !== turn.id) return;
		const report = () => link.call((service) => service.endTurn(step, {
			...turn,
			before: step.before
		}));
		report().catch(report).catch(() => {});
	});
}
// src/host/dsh/web.ts
function refuse(response, status, error) {
	response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify({ error }));
}
async function relay(link, request, response) {
	const { method = "GET" } = request;
	const body = method === "GET" || method === "HEAD" ? null : Readable.toWeb(request);
	const headers = Object.entries(request.headers).map(([name, value]) => [name, String(value)]);
	const envelope = transfer({
		url: `http://keepsake${request.url}`,
		method,
		headers,
		body
	}, body ? [body] : []);
	const reply = await link.call((service) => service.respond(envelope));
	if (!request.complete) response.setHeader("connection", "close");
	response.writeHead(reply.status, reply.headers.flat());
	await pipeline$1(reply.body ?? [], response);
}
function attachRoutes(ctx, link) {
	async function handler(request, response) {
		const status = rejection(ctx, request);
		if (status) return refuse(response, status, {
			code: "forbidden",
			message: "This request is not from DSH's own page"
		});
		try {
			await relay(link, request, response);
		} catch (error) {
			if (response.headersSent) response.destroy();
			else refuse(response, 503, {
				code: "unavailable",
				message: error.message
			});
		}
	}
	ctx.inject(["webServer"], (scope) => scope.effect(() => scope.webServer.register({
		kind: "prefix",
		path: "/keepsake",
		handler
	})));
}
// src/host/index.ts
var inject = ["systemPrompt"];
var beside = (name) => new URL(name, import.meta.url);
function apply(ctx, config) {
	try {
		const home = dshHome(ctx);
		const dir = resolve(process.env.KEEPSAKE_DIR || resolve(home, "keepsake"));
		const link = new Link(beside("thread.js"), {
			dir,
			dshHome: home,
			config,
			webDir: fileURLToPath(beside("web"))
		});
		const agents = new Agents(ctx, link);
		ctx.effect(() => {
			link.open(createPort(ctx, agents));
			agents.refresh();
			return () => link.close();
		});
		attachSteps(ctx, link, agents);
		attachCommand(ctx, link, agents);
		attachRoutes(ctx, link);
		keepLogsHome(ctx, agents);
	} catch (error) {
		console.error("[keepsake] not started:", error);
	}
}
export { apply, inject };
