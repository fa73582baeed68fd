import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { i as within, n as transfer, r as wrap, t as expose } from "./host/comlink.js";
import { homedir } from "node:os";
import { Worker } from "node:worker_threads";
import { randomUUID } from "node:crypto";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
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
var noteSource = ({ version }, summary) => version >= 4 ? {
	kind: `plugin:${PLUGIN}`,
	form: "notice",
	summary
} : {
	kind: "plugin",
	plugin: PLUGIN,
	form: "notice",
	summary
};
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
	if (connection?.requestRejection) return connection.requestRejection(request);
	const { host, origin } = request.headers;
	const target = host === void 0 ? null : URL.parse(`http://${host}`);
	if (!target || request.headers["sec-fetch-site"] === "cross-site") return 403;
	if (origin !== void 0 && URL.parse(origin)?.host !== target.host) return 403;
	const trusted = ctx.get("webRuntime")?.trustedHosts ?? [];
	return LOOPBACK.test(target.hostname) || trusted.includes(target.host) || trusted.includes(target.hostname) ? void 0 : 403;
}
// src/host/dsh/agents.ts
var SECTION = "keepsake:card";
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
	#lastAssembly = new WeakMap();
	#own = new WeakSet();
	#section;
	constructor(ctx, link) {
		this.#ctx = ctx;
		this.#link = link;
		ctx.systemPrompt.variable(VARIABLE, ({ agent }) => this.partsOf(agent)?.card ?? "");
		ctx.on("agent/created", async ({ agent }) => void await this.#update(agent));
		ctx.on("agent/disposed", ({ agent }) => void this.#loaded.delete(agent));
		ctx.on("system-prompt/assemble", async (_, context, next) => {
			const { agent } = context;
			if (!isMain(agent) || this.#own.has(context)) return next();
			this.#lastAssembly.set(agent, context);
			return await this.#update(agent) ? this.#assemble(context) : next();
		});
		ctx.effect(() => () => {
			for (const { removeTools } of this.#loaded.values()) for (const remove of removeTools) remove();
		});
	}
	partsOf(agent) {
		return agent && this.#loaded.get(agent)?.parts;
	}
	async facts(agent, context) {
		const settled = this.#settledFacts.get(agent);
		if (settled) return settled;
		const { header } = agent.session;
		const messages = context ?? await contextOf(this.#ctx, agent.session);
		const parent = header.parentSession;
		const fork = isFork(header) ? {
			parent,
			messages: parent ? [] : messages.map(({ id }) => id)
		} : void 0;
		const blank = !messages.some((message) => message.role !== "system");
		const facts = {
			id: agent.id,
			project: header.cwd ?? "",
			createdAt: header.createdAt,
			blank,
			fork
		};
		if (!blank) this.#settledFacts.set(agent, facts);
		return facts;
	}
	loaded() {
		return Promise.all([...this.#loaded.keys()].map((agent) => this.facts(agent)));
	}
	async refresh() {
		await Promise.all([...this.#loaded.keys()].map((agent) => this.#update(agent)));
	}
	async promptCarriesCard(agent) {
		const { sections } = await this.#assemble(this.#lastAssembly.get(agent) ?? { agent });
		return sections.some((section) => section.name === SECTION);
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
			const parts = await within(PATIENCE[before ? "known" : "unknown"], this.#link.call((service) => service.promptParts(facts, before?.version)));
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
					name: SECTION,
					order,
					text: `{{${VARIABLE}}}`
				})
			};
		}
		const loaded = this.#loaded.get(agent);
		if (loaded?.parts.toolsVersion === parts.toolsVersion) {
			loaded.parts = parts;
			return;
		}
		for (const remove of loaded?.removeTools ?? []) remove();
		const removeTools = parts.tools.map((tool) => agent.ctx.tools.register({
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
		this.#loaded.set(agent, {
			parts,
			removeTools
		});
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
		if (message && isTyped(message)) {
			this.#turn ??= {
				id: message.id,
				project: this.#project,
				at: event.time,
				user: "",
				assistant: "",
				answeredAt: event.time,
				before: this.#before
			};
			this.#turn.user = joined(this.#turn.user, textIn(message));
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
async function ask(ctx, question, signal) {
	const llm = ctx.get("llm");
	const chosen = question.model ?? ctx.get("agentDefaultModel")?.currentSelection();
	if (!llm || !chosen) throw new Error("DSH offers no model");
	const { provider, model } = chosen;
	const { system, prompt, maxTokens } = question;
	const { reasoning } = await llm.resolveModelInfo(provider, model);
	const effort = reasoning?.efforts.some(({ id }) => id === "off") && { reasoningEffort: "off" };
	const messages = [{
		id: randomUUID(),
		role: "user",
		content: [{
			type: "text",
			text: prompt
		}],
		source: { kind: "user" }
	}];
	const answer = {
		text: "",
		tokens: 0
	};
	for await (const chunk of llm.stream({
		provider,
		model,
		system,
		messages,
		maxTokens,
		signal,
		...effort
	})) {
		if (chunk.type === "text-delta") answer.text += chunk.text;
		if (chunk.type === "usage") answer.tokens = chunk.usage.inputTokens + chunk.usage.outputTokens + (chunk.usage.cacheReadTokens ?? 0);
		if (chunk.type === "finish" && ["error", "aborted"].includes(chunk.reason.kind)) throw new Error(chunk.reason.failure?.message ?? chunk.reason.kind);
	}
	return answer;
}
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
function createPort(ctx, agents) {
	return {
		async describe(id) {
			const agent = ctx.get("agents")?.get(id);
			return isMain(agent) ? agents.facts(agent) : void 0;
		},
		loaded: () => agents.loaded(),
		refresh: () => agents.refresh(),
		ask: (question) => within(question.timeout, ask(ctx, question, AbortSignal.timeout(question.timeout))),
		models: () => models(ctx),
		pastConversations: () => pastConversations(ctx),
		pastTurns: (id, scope) => pastTurns(ctx, id, scope),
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
		const last = (isTheirs) => context.filter(isTheirs).slice(-1).map(textIn).join();
		if (!cardInPrompt.has(session)) cardInPrompt.set(session, await agents.promptCarriesCard(agent));
		return {
			facts: await agents.facts(agent, context),
			turn,
			asked: typed[0] && {
				id: typed[0].id,
				text: typed.map(textIn).join("\n")
			},
			earlier: context.filter((message) => isTyped(message) || message.role === "assistant").slice(-8).map(textIn).filter(Boolean),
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
			if (parts?.card !== "" && step.asked && !begun.has(agent.session)) begun.set(agent.session, step);
			if (!parts) return decision;
			const told = await within(RECALL_PATIENCE, link.call((service) => service.notesFor(step)));
			link.call((service) => service.stepSent(step.facts.id)).catch(() => {});
			const notes = told.map(({ id, text, summary }) => ({
				id,
				role: "user",
				content: [{
					type: "text",
					text
				}],
				source: noteSource(agent.session.header, summary)
			}));
			return {
				...decision,
				messages: [...decision.messages, ...notes]
			};
		} catch (error) {
			console.error("[keepsake] this step goes without memories:", error);
			return decision;
		}
	});
	ctx.on("session/event", (session, event) => {
		if (event.type === "agent-preset/selected") cardInPrompt.delete(session);
		if (!isMain({ session })) return;
		const transcript = transcripts.get(session) ?? new Transcript(session.header);
		transcripts.set(session, transcript);
		const turn = transcript.read(event);
		const step = begun.get(session);
		if (event.type === "turn/end") begun.delete(session);
		if (!turn || step?.asked?.id !== turn.id) return;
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
	await pipeline(reply.body ?? [], response);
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
			return () => link.close();
		});
		attachSteps(ctx, link, agents);
		attachCommand(ctx, link, agents);
		attachRoutes(ctx, link);
	} catch (error) {
		console.error("[keepsake] not started:", error);
	}
}
export { apply, inject };
