import fs, { readFileSync } from "node:fs";
import { workerData } from "node:worker_threads";
import { brotliDecompressSync } from "node:zlib";
import { t as expose } from "./host/comlink.js";
import { r as MODEL, s as collectGarbage } from "./host/model.js";
import { join } from "node:path";
import { createRequire as __createRequire } from "node:module";
function __require() {
	const require = __createRequire(import.meta.url);
	__require = () => require;
	return require;
}
// src/core/search/index/vectors.ts
var IMAGINED = 10;
function dot(a, b) {
	let sum = 0;
	for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
	return sum;
}
var squared = (vector) => vector.reduce((sum, value) => sum + value * value, 0);
var Vectors = class {
	#rows = new Map();
	#centre;
	put(id, vector) {
		this.#rows.set(id, {
			id,
			vector,
			length: Math.hypot(...vector),
			distance: 0
		});
		this.#centre = void 0;
	}
	remove(id) {
		if (this.#rows.delete(id)) this.#centre = void 0;
	}
	centre() {
		if (this.#centre) return this.#centre;
		const rows = [...this.#rows.values()];
		const centre = new Float32Array(rows[0]?.vector.length ?? 0);
		for (const { vector, length } of rows) {
			const share = 1 / length / (rows.length + IMAGINED);
			for (let i = 0; i < centre.length; i++) centre[i] = centre[i] + vector[i] * share;
		}
		const reach = squared(centre);
		for (const row of rows) row.distance = Math.sqrt(1 - 2 * dot(row.vector, centre) / row.length + reach);
		this.#centre = centre;
		return centre;
	}
	nearest(query) {
		const [centre, length] = [this.centre(), Math.hypot(...query)];
		const away = centre.map((value, i) => query[i] / length - value);
		const offset = away.reduce((sum, value, i) => sum + value * centre[i], 0);
		const distance = Math.sqrt(squared(away));
		const rows = [...this.#rows.values()];
		const cosines = Float32Array.from(rows, (row) => (dot(row.vector, away) / row.length - offset) / row.distance / distance);
		const least = cosines.toSorted().at(-128) ?? -1;
		const nearest = new Map();
		cosines.forEach((cosine, i) => {
			if (cosine >= least) nearest.set(rows[i].id, cosine);
		});
		return nearest;
	}
};
// node_modules/onnxruntime-web/dist/ort.wasm.bundle.min.mjs
var nr = Object.defineProperty;
var hs = Object.getOwnPropertyDescriptor;
var ws = Object.getOwnPropertyNames;
var bs = Object.prototype.hasOwnProperty;
var or = ((r) => typeof __require() < "u" ? __require() : typeof Proxy < "u" ? new Proxy(r, { get: (t, a) => (typeof __require() < "u" ? __require() : t)[a] }) : r)(function(r) {
	if (typeof __require() < "u") return __require().apply(this, arguments);
	throw Error("Dynamic require of \"" + r + "\" is not supported");
});
var M = (r, t, a) => () => {
	if (a) throw a[0];
	try {
		return r && (t = r(r = 0)), t;
	} catch (u) {
		throw a = [u], u;
	}
};
var pt = (r, t) => {
	for (var a in t) nr(r, a, {
		get: t[a],
		enumerable: !0
	});
}, ys = (r, t, a, u) => {
	if (t && typeof t == "object" || typeof t == "function") for (let o of ws(t)) !bs.call(r, o) && o !== a && nr(r, o, {
		get: () => t[o],
		enumerable: !(u = hs(t, o)) || u.enumerable
	});
	return r;
};
var ar = (r) => ys(nr({}, "__esModule", { value: !0 }), r);
var Qe, Le, gn, et, En, Tn, Sn, mt = M(() => {
	"use strict";
	Qe = new Map(), Le = [], gn = new WeakMap(), et = (r, t, a) => {
		if (t && typeof t.init == "function" && typeof t.createInferenceSessionHandler == "function") {
			let u = Qe.get(r);
			if (u === void 0) Qe.set(r, {
				backend: t,
				priority: a
			});
			else {
				if (u.priority > a) return;
				if (u.priority === a && u.backend !== t) throw new Error(`cannot register backend "${r}" using priority ${a}`);
			}
			if (a >= 0) {
				let o = Le.indexOf(r);
				o !== -1 && Le.splice(o, 1);
				for (let d = 0; d < Le.length; d++) if (Qe.get(Le[d]).priority <= a) {
					Le.splice(d, 0, r);
					return;
				}
				Le.push(r);
			}
			return;
		}
		throw new TypeError("not a valid backend");
	}, En = async (r) => {
		let t = Qe.get(r);
		if (!t) return "backend not found.";
		if (t.initialized) return t.backend;
		if (t.aborted) return t.error;
		{
			let a = !!t.initPromise;
			try {
				if (!a) {
					let u = t.backend, o = gn.get(u);
					t.initPromise = o ? o.then(async () => u.init(r), async () => u.init(r)) : u.init(r), gn.set(u, t.initPromise);
				}
				return await t.initPromise, t.initialized = !0, t.backend;
			} catch (u) {
				return a || (t.error = `${u}`, t.aborted = !0), t.error;
			} finally {
				delete t.initPromise;
			}
		}
	}, Tn = async (r) => {
		let t = r.executionProviders || [], a = t.map((l) => typeof l == "string" ? l : l.name), u = a.length === 0 ? Le : a, o, d = [], w = new Set();
		for (let l of u) {
			let m = await En(l);
			typeof m == "string" ? d.push({
				name: l,
				err: m
			}) : (o || (o = m), o === m && w.add(l));
		}
		if (!o) throw new Error(`no available backend found. ERR: ${d.map((l) => `[${l.name}] ${l.err}`).join(", ")}`);
		for (let { name: l, err: m } of d) a.includes(l) && console.warn(`removing requested execution provider "${l}" from session options because it is not available: ${m}`);
		let c = t.filter((l) => w.has(typeof l == "string" ? l : l.name));
		return [o, new Proxy(r, { get: (l, m) => m === "executionProviders" ? c : Reflect.get(l, m) })];
	}, Sn = async () => {
		let r = [];
		for (let a of Le) {
			if (typeof Qe.get(a).backend.createLoraAdapterHandler != "function") continue;
			let u = await En(a);
			if (typeof u != "string") return u;
			r.push({
				name: a,
				err: u
			});
		}
		let t = r.length === 0 ? "" : ` ERR: ${r.map((a) => `[${a.name}] ${a.err}`).join(", ")}`;
		throw new Error(`no available backend supports LoRA adapters.${t}`);
	};
});
var vn = M(() => {
	"use strict";
	mt();
});
var An, On = M(() => {
	"use strict";
	An = "1.31.1";
});
var In, K, sr = M(() => {
	"use strict";
	On();
	In = "warning", K = {
		wasm: {},
		webgl: {},
		webgpu: {},
		versions: { common: An },
		set logLevel(r) {
			if (r !== void 0) {
				if (typeof r != "string" || [
					"verbose",
					"info",
					"warning",
					"error",
					"fatal"
				].indexOf(r) === -1) throw new Error(`Unsupported logging level: ${r}`);
				In = r;
			}
		},
		get logLevel() {
			return In;
		}
	};
	Object.defineProperty(K, "logLevel", { enumerable: !0 });
});
var Y, Ln = M(() => {
	"use strict";
	sr();
	Y = K;
});
var Bn, _n, de, le, De, Pe, ht = M(() => {
	"use strict";
	sr();
	Bn = (r, t) => {
		(typeof K.trace > "u" ? !K.wasm.trace : !K.trace) || console.timeStamp(`${r}::ORT::${t}`);
	}, _n = (r, t) => {
		let a = new Error().stack?.split(/\r\n|\r|\n/g) || [], u = !1;
		for (let o = 0; o < a.length; o++) {
			if (u && !a[o].includes("TRACE_FUNC")) {
				let d = `FUNC_${r}::${a[o].trim().split(" ")[1]}`;
				t && (d += `::${t}`), Bn("CPU", d);
				return;
			}
			a[o].includes("TRACE_FUNC") && (u = !0);
		}
	}, de = (r) => {
		(typeof K.trace > "u" ? !K.wasm.trace : !K.trace) || _n("BEGIN", r);
	}, le = (r) => {
		(typeof K.trace > "u" ? !K.wasm.trace : !K.trace) || _n("END", r);
	}, De = (r) => {
		(typeof K.trace > "u" ? !K.wasm.trace : !K.trace) || console.time(`ORT::${r}`);
	}, Pe = (r) => {
		(typeof K.trace > "u" ? !K.wasm.trace : !K.trace) || console.timeEnd(`ORT::${r}`);
	};
});
var We, ir = M(() => {
	"use strict";
	mt();
	ht();
	We = class r {
		constructor(t, a) {
			this.backend = t, this.handler = a;
		}
		static async create(t) {
			if (de(), typeof t != "string" && !(t instanceof Uint8Array)) throw new TypeError("Unexpected argument[0]: must be 'path' or 'buffer'.");
			let a = await Sn(), u = await a.createLoraAdapterHandler(t);
			return le(), new r(a, u);
		}
		async release() {
			return this.handler.dispose();
		}
	};
});
var Dn, Pn, xn = M(() => {
	"use strict";
	Dn = (r, t) => {
		let a = typeof document < "u" ? document.createElement("canvas") : new OffscreenCanvas(1, 1);
		a.width = r.dims[3], a.height = r.dims[2];
		let u = a.getContext("2d");
		if (u != null) {
			let o, d;
			t?.tensorLayout !== void 0 && t.tensorLayout === "NHWC" ? (o = r.dims[2], d = r.dims[3]) : (o = r.dims[3], d = r.dims[2]);
			let w = t?.format !== void 0 ? t.format : "RGB", c = t?.norm, l, m;
			c === void 0 || c.mean === void 0 ? l = [
				255,
				255,
				255,
				255
			] : typeof c.mean == "number" ? l = [
				c.mean,
				c.mean,
				c.mean,
				c.mean
			] : (l = [
				c.mean[0],
				c.mean[1],
				c.mean[2],
				0
			], c.mean[3] !== void 0 && (l[3] = c.mean[3])), c === void 0 || c.bias === void 0 ? m = [
				0,
				0,
				0,
				0
			] : typeof c.bias == "number" ? m = [
				c.bias,
				c.bias,
				c.bias,
				c.bias
			] : (m = [
				c.bias[0],
				c.bias[1],
				c.bias[2],
				0
			], c.bias[3] !== void 0 && (m[3] = c.bias[3]));
			let h = d * o, g = 0, y = h, T = h * 2, S = -1;
			w === "RGBA" ? (g = 0, y = h, T = h * 2, S = h * 3) : w === "RGB" ? (g = 0, y = h, T = h * 2) : w === "RBG" && (g = 0, T = h, y = h * 2);
			for (let U = 0; U < d; U++) for (let $ = 0; $ < o; $++) {
				let v = (r.data[g++] - m[0]) * l[0], O = (r.data[y++] - m[1]) * l[1], R = (r.data[T++] - m[2]) * l[2], C = S === -1 ? 255 : (r.data[S++] - m[3]) * l[3];
				u.fillStyle = "rgba(" + v + "," + O + "," + R + "," + C + ")", u.fillRect($, U, 1, 1);
			}
			if ("toDataURL" in a) return a.toDataURL();
			throw new Error("toDataURL is not supported");
		} else throw new Error("Can not access image data");
	}, Pn = (r, t) => {
		let a = typeof document < "u" ? document.createElement("canvas").getContext("2d") : new OffscreenCanvas(1, 1).getContext("2d"), u;
		if (a != null) {
			let o, d, w;
			t?.tensorLayout !== void 0 && t.tensorLayout === "NHWC" ? (o = r.dims[2], d = r.dims[1], w = r.dims[3]) : (o = r.dims[3], d = r.dims[2], w = r.dims[1]);
			let c = t !== void 0 && t.format !== void 0 ? t.format : "RGB", l = t?.norm, m, h;
			l === void 0 || l.mean === void 0 ? m = [
				255,
				255,
				255,
				255
			] : typeof l.mean == "number" ? m = [
				l.mean,
				l.mean,
				l.mean,
				l.mean
			] : (m = [
				l.mean[0],
				l.mean[1],
				l.mean[2],
				255
			], l.mean[3] !== void 0 && (m[3] = l.mean[3])), l === void 0 || l.bias === void 0 ? h = [
				0,
				0,
				0,
				0
			] : typeof l.bias == "number" ? h = [
				l.bias,
				l.bias,
				l.bias,
				l.bias
			] : (h = [
				l.bias[0],
				l.bias[1],
				l.bias[2],
				0
			], l.bias[3] !== void 0 && (h[3] = l.bias[3]));
			let g = d * o;
			if (t !== void 0 && (t.format !== void 0 && w === 4 && t.format !== "RGBA" || w === 3 && t.format !== "RGB" && t.format !== "BGR")) throw new Error("Tensor format doesn't match input tensor dims");
			let y = 4, T = 0, S = 1, U = 2, $ = 3, v = 0, O = g, R = g * 2, C = -1;
			c === "RGBA" ? (v = 0, O = g, R = g * 2, C = g * 3) : c === "RGB" ? (v = 0, O = g, R = g * 2) : c === "RBG" && (v = 0, R = g, O = g * 2), u = a.createImageData(o, d);
			for (let G = 0; G < d * o; T += y, S += y, U += y, $ += y, G++) u.data[T] = (r.data[v++] - h[0]) * m[0], u.data[S] = (r.data[O++] - h[1]) * m[1], u.data[U] = (r.data[R++] - h[2]) * m[2], u.data[$] = C === -1 ? 255 : (r.data[C++] - h[3]) * m[3];
		} else throw new Error("Can not access image data");
		return u;
	};
});
var ur, Un, Cn, Mn, Rn, Nn, Fn = M(() => {
	"use strict";
	wt();
	ur = (r, t) => {
		if (r === void 0) throw new Error("Image buffer must be defined");
		if (t.height === void 0 || t.width === void 0) throw new Error("Image height and width must be defined");
		if (t.tensorLayout === "NHWC") throw new Error("NHWC Tensor layout is not supported yet");
		let { height: a, width: u } = t, o = t.norm ?? {
			mean: 255,
			bias: 0
		}, d, w;
		typeof o.mean == "number" ? d = [
			o.mean,
			o.mean,
			o.mean,
			o.mean
		] : d = [
			o.mean[0],
			o.mean[1],
			o.mean[2],
			o.mean[3] ?? 255
		], typeof o.bias == "number" ? w = [
			o.bias,
			o.bias,
			o.bias,
			o.bias
		] : w = [
			o.bias[0],
			o.bias[1],
			o.bias[2],
			o.bias[3] ?? 0
		];
		let c = t.format !== void 0 ? t.format : "RGBA", l = t.tensorFormat !== void 0 && t.tensorFormat !== void 0 ? t.tensorFormat : "RGB", m = a * u, h = l === "RGBA" ? new Float32Array(m * 4) : new Float32Array(m * 3), g = 4, y = 0, T = 1, S = 2, U = 3, $ = 0, v = m, O = m * 2, R = -1;
		c === "RGB" && (g = 3, y = 0, T = 1, S = 2, U = -1), l === "RGBA" ? R = m * 3 : l === "RBG" ? ($ = 0, O = m, v = m * 2) : l === "BGR" && (O = 0, v = m, $ = m * 2);
		for (let G = 0; G < m; G++, y += g, S += g, T += g, U += g) h[$++] = (r[y] + w[0]) / d[0], h[v++] = (r[T] + w[1]) / d[1], h[O++] = (r[S] + w[2]) / d[2], R !== -1 && U !== -1 && (h[R++] = (r[U] + w[3]) / d[3]);
		return l === "RGBA" ? new re("float32", h, [
			1,
			4,
			a,
			u
		]) : new re("float32", h, [
			1,
			3,
			a,
			u
		]);
	}, Un = async (r, t) => {
		let a = typeof HTMLImageElement < "u" && r instanceof HTMLImageElement, u = typeof ImageData < "u" && r instanceof ImageData, o = typeof ImageBitmap < "u" && r instanceof ImageBitmap, d = typeof r == "string", w, c = t ?? {}, l = () => {
			if (typeof document < "u") return document.createElement("canvas");
			if (typeof OffscreenCanvas < "u") return new OffscreenCanvas(1, 1);
			throw new Error("Canvas is not supported");
		}, m = (h) => typeof HTMLCanvasElement < "u" && h instanceof HTMLCanvasElement || h instanceof OffscreenCanvas ? h.getContext("2d") : null;
		if (a) {
			let h = l();
			h.width = r.width, h.height = r.height;
			let g = m(h);
			if (g != null) {
				let y = r.height, T = r.width;
				if (t !== void 0 && t.resizedHeight !== void 0 && t.resizedWidth !== void 0 && (y = t.resizedHeight, T = t.resizedWidth), t !== void 0) {
					if (c = t, t.tensorFormat !== void 0) throw new Error("Image input config format must be RGBA for HTMLImageElement");
					c.tensorFormat = "RGBA", c.height = y, c.width = T;
				} else c.tensorFormat = "RGBA", c.height = y, c.width = T;
				g.drawImage(r, 0, 0), w = g.getImageData(0, 0, T, y).data;
			} else throw new Error("Can not access image data");
		} else if (u) {
			let h, g;
			if (t !== void 0 && t.resizedWidth !== void 0 && t.resizedHeight !== void 0 ? (h = t.resizedHeight, g = t.resizedWidth) : (h = r.height, g = r.width), t !== void 0 && (c = t), c.format = "RGBA", c.height = h, c.width = g, t !== void 0) {
				let y = l();
				y.width = g, y.height = h;
				let T = m(y);
				if (T != null) T.putImageData(r, 0, 0), w = T.getImageData(0, 0, g, h).data;
				else throw new Error("Can not access image data");
			} else w = r.data;
		} else if (o) {
			if (t === void 0) throw new Error("Please provide image config with format for Imagebitmap");
			let h = l();
			h.width = r.width, h.height = r.height;
			let g = m(h);
			if (g != null) {
				let y = r.height, T = r.width;
				return g.drawImage(r, 0, 0, T, y), w = g.getImageData(0, 0, T, y).data, c.height = y, c.width = T, ur(w, c);
			} else throw new Error("Can not access image data");
		} else {
			if (d) return new Promise((h, g) => {
				let y = l(), T = m(y);
				if (!r || !T) return g();
				let S = new Image();
				S.crossOrigin = "Anonymous", S.src = r, S.onload = () => {
					y.width = S.width, y.height = S.height, T.drawImage(S, 0, 0, y.width, y.height);
					let U = T.getImageData(0, 0, y.width, y.height);
					c.height = y.height, c.width = y.width, h(ur(U.data, c));
				};
			});
			throw new Error("Input data provided is not supported - aborted tensor creation");
		}
		if (w !== void 0) return ur(w, c);
		throw new Error("Input data provided is not supported - aborted tensor creation");
	}, Cn = (r, t) => {
		let { width: a, height: u, download: o, dispose: d } = t;
		return new re({
			location: "texture",
			type: "float32",
			texture: r,
			dims: [
				1,
				u,
				a,
				4
			],
			download: o,
			dispose: d
		});
	}, Mn = (r, t) => {
		let { dataType: a, dims: u, download: o, dispose: d } = t;
		return new re({
			location: "gpu-buffer",
			type: a ?? "float32",
			gpuBuffer: r,
			dims: u,
			download: o,
			dispose: d
		});
	}, Rn = (r, t) => {
		let { dataType: a, dims: u, download: o, dispose: d } = t;
		return new re({
			location: "ml-tensor",
			type: a ?? "float32",
			mlTensor: r,
			dims: u,
			download: o,
			dispose: d
		});
	}, Nn = (r, t, a) => new re({
		location: "cpu-pinned",
		type: r,
		data: t,
		dims: a ?? [t.length]
	});
});
var xe, tt, kn, Wn, Gn = M(() => {
	"use strict";
	xe = new Map([
		["float32", Float32Array],
		["uint8", Uint8Array],
		["int8", Int8Array],
		["uint16", Uint16Array],
		["int16", Int16Array],
		["int32", Int32Array],
		["bool", Uint8Array],
		["float64", Float64Array],
		["uint32", Uint32Array],
		["int4", Uint8Array],
		["uint4", Uint8Array]
	]), tt = new Map([
		[Float32Array, "float32"],
		[Uint8Array, "uint8"],
		[Int8Array, "int8"],
		[Uint16Array, "uint16"],
		[Int16Array, "int16"],
		[Int32Array, "int32"],
		[Float64Array, "float64"],
		[Uint32Array, "uint32"]
	]), kn = !1, Wn = () => {
		if (!kn) {
			kn = !0;
			let r = typeof BigInt64Array < "u" && BigInt64Array.from, t = typeof BigUint64Array < "u" && BigUint64Array.from, a = globalThis.Float16Array, u = typeof a < "u" && a.from;
			r && (xe.set("int64", BigInt64Array), tt.set(BigInt64Array, "int64")), t && (xe.set("uint64", BigUint64Array), tt.set(BigUint64Array, "uint64")), u ? (xe.set("float16", a), tt.set(a, "float16")) : xe.set("float16", Uint16Array);
		}
	};
});
var $n, Hn, zn = M(() => {
	"use strict";
	wt();
	$n = (r) => {
		let t = 1;
		for (let a = 0; a < r.length; a++) {
			let u = r[a];
			if (typeof u != "number" || !Number.isSafeInteger(u)) throw new TypeError(`dims[${a}] must be an integer, got: ${u}`);
			if (u < 0) throw new RangeError(`dims[${a}] must be a non-negative integer, got: ${u}`);
			t *= u;
		}
		return t;
	}, Hn = (r, t) => {
		switch (r.location) {
			case "cpu": return new re(r.type, r.data, t);
			case "cpu-pinned": return new re({
				location: "cpu-pinned",
				data: r.data,
				type: r.type,
				dims: t
			});
			case "texture": return new re({
				location: "texture",
				texture: r.texture,
				type: r.type,
				dims: t
			});
			case "gpu-buffer": return new re({
				location: "gpu-buffer",
				gpuBuffer: r.gpuBuffer,
				type: r.type,
				dims: t
			});
			case "ml-tensor": return new re({
				location: "ml-tensor",
				mlTensor: r.mlTensor,
				type: r.type,
				dims: t
			});
			default: throw new Error(`tensorReshape: tensor location ${r.location} is not supported`);
		}
	};
});
var re, wt = M(() => {
	"use strict";
	xn();
	Fn();
	Gn();
	zn();
	re = class {
		constructor(t, a, u) {
			Wn();
			let o, d;
			if (typeof t == "object" && "location" in t) switch (this.dataLocation = t.location, o = t.type, d = t.dims, t.location) {
				case "cpu-pinned": {
					let c = xe.get(o);
					if (!c) throw new TypeError(`unsupported type "${o}" to create tensor from pinned buffer`);
					if (!(t.data instanceof c)) throw new TypeError(`buffer should be of type ${c.name}`);
					this.cpuData = t.data;
					break;
				}
				case "texture":
					if (o !== "float32") throw new TypeError(`unsupported type "${o}" to create tensor from texture`);
					this.gpuTextureData = t.texture, this.downloader = t.download, this.disposer = t.dispose;
					break;
				case "gpu-buffer":
					if (o !== "float32" && o !== "float16" && o !== "int32" && o !== "int64" && o !== "uint32" && o !== "uint8" && o !== "bool" && o !== "uint4" && o !== "int4") throw new TypeError(`unsupported type "${o}" to create tensor from gpu buffer`);
					this.gpuBufferData = t.gpuBuffer, this.downloader = t.download, this.disposer = t.dispose;
					break;
				case "ml-tensor":
					if (o !== "float32" && o !== "float16" && o !== "int32" && o !== "int64" && o !== "uint32" && o !== "uint64" && o !== "int8" && o !== "uint8" && o !== "bool" && o !== "uint4" && o !== "int4") throw new TypeError(`unsupported type "${o}" to create tensor from MLTensor`);
					this.mlTensorData = t.mlTensor, this.downloader = t.download, this.disposer = t.dispose;
					break;
				default: throw new Error(`Tensor constructor: unsupported location '${this.dataLocation}'`);
			}
			else {
				let c, l;
				if (typeof t == "string") if (o = t, l = u, t === "string") {
					if (!Array.isArray(a)) throw new TypeError("A string tensor's data must be a string array.");
					c = a;
				} else {
					let m = xe.get(t);
					if (m === void 0) throw new TypeError(`Unsupported tensor type: ${t}.`);
					if (Array.isArray(a)) {
						if (t === "float16" && m === Uint16Array || t === "uint4" || t === "int4") throw new TypeError(`Creating a ${t} tensor from number array is not supported. Please use ${m.name} as data.`);
						t === "uint64" || t === "int64" ? c = m.from(a, BigInt) : c = m.from(a);
					} else if (a instanceof m) c = a;
					else if (a instanceof Uint8ClampedArray) if (t === "uint8") c = Uint8Array.from(a);
					else throw new TypeError("A Uint8ClampedArray tensor's data must be type of uint8");
					else if (t === "float16" && a instanceof Uint16Array && m !== Uint16Array) c = new globalThis.Float16Array(a.buffer, a.byteOffset, a.length);
					else throw new TypeError(`A ${o} tensor's data must be type of ${m}`);
				}
				else if (l = a, Array.isArray(t)) {
					if (t.length === 0) throw new TypeError("Tensor type cannot be inferred from an empty array.");
					let m = typeof t[0];
					if (m === "string") o = "string", c = t;
					else if (m === "boolean") o = "bool", c = Uint8Array.from(t);
					else throw new TypeError(`Invalid element type of data array: ${m}.`);
				} else if (t instanceof Uint8ClampedArray) o = "uint8", c = Uint8Array.from(t);
				else {
					let m = tt.get(t.constructor);
					if (m === void 0) throw new TypeError(`Unsupported type for tensor data: ${t.constructor}.`);
					o = m, c = t;
				}
				if (l === void 0) l = [c.length];
				else if (!Array.isArray(l)) throw new TypeError("A tensor's dims must be a number array");
				d = l, this.cpuData = c, this.dataLocation = "cpu";
			}
			let w = $n(d);
			if (this.cpuData && w !== this.cpuData.length && !((o === "uint4" || o === "int4") && Math.ceil(w / 2) === this.cpuData.length)) throw new Error(`Tensor's size(${w}) does not match data length(${this.cpuData.length}).`);
			this.type = o, this.dims = d, this.size = w;
		}
		static async fromImage(t, a) {
			return Un(t, a);
		}
		static fromTexture(t, a) {
			return Cn(t, a);
		}
		static fromGpuBuffer(t, a) {
			return Mn(t, a);
		}
		static fromMLTensor(t, a) {
			return Rn(t, a);
		}
		static fromPinnedBuffer(t, a, u) {
			return Nn(t, a, u);
		}
		toDataURL(t) {
			return Dn(this, t);
		}
		toImageData(t) {
			return Pn(this, t);
		}
		get data() {
			if (this.ensureValid(), !this.cpuData) throw new Error("The data is not on CPU. Use `getData()` to download GPU data to CPU, or use `texture` or `gpuBuffer` property to access the GPU data directly.");
			return this.cpuData;
		}
		get location() {
			return this.dataLocation;
		}
		get texture() {
			if (this.ensureValid(), !this.gpuTextureData) throw new Error("The data is not stored as a WebGL texture.");
			return this.gpuTextureData;
		}
		get gpuBuffer() {
			if (this.ensureValid(), !this.gpuBufferData) throw new Error("The data is not stored as a WebGPU buffer.");
			return this.gpuBufferData;
		}
		get mlTensor() {
			if (this.ensureValid(), !this.mlTensorData) throw new Error("The data is not stored as a WebNN MLTensor.");
			return this.mlTensorData;
		}
		async getData(t) {
			switch (this.ensureValid(), this.dataLocation) {
				case "cpu":
				case "cpu-pinned": return this.data;
				case "texture":
				case "gpu-buffer":
				case "ml-tensor":
					if (!this.downloader) throw new Error("The current tensor is not created with a specified data downloader.");
					if (this.isDownloading) throw new Error("The current tensor is being downloaded.");
					try {
						this.isDownloading = !0;
						let a = await this.downloader();
						return this.downloader = void 0, this.dataLocation = "cpu", this.cpuData = a, t && this.disposer && (this.disposer(), this.disposer = void 0), a;
					} finally {
						this.isDownloading = !1;
					}
				default: throw new Error(`cannot get data from location: ${this.dataLocation}`);
			}
		}
		dispose() {
			if (this.isDownloading) throw new Error("The current tensor is being downloaded.");
			this.disposer && (this.disposer(), this.disposer = void 0), this.cpuData = void 0, this.gpuTextureData = void 0, this.gpuBufferData = void 0, this.mlTensorData = void 0, this.downloader = void 0, this.isDownloading = void 0, this.dataLocation = "none";
		}
		ensureValid() {
			if (this.dataLocation === "none") throw new Error("The tensor is disposed.");
		}
		reshape(t) {
			if (this.ensureValid(), this.downloader || this.disposer) throw new Error("Cannot reshape a tensor that owns GPU resource.");
			return Hn(this, t);
		}
	};
});
var pe, fr = M(() => {
	"use strict";
	wt();
	pe = re;
});
var bt, jn = M(() => {
	"use strict";
	mt();
	ir();
	fr();
	ht();
	bt = class r {
		constructor(t, a) {
			this.handler = t, this.backend = a;
		}
		async run(t, a, u) {
			de(), De("InferenceSession.run");
			let o = {}, d = {};
			if (typeof t != "object" || t === null || t instanceof pe || Array.isArray(t)) throw new TypeError("'feeds' must be an object that use input names as keys and OnnxValue as corresponding values.");
			let w = !0;
			if (typeof a == "object") {
				if (a === null) throw new TypeError("Unexpected argument[1]: cannot be null.");
				if (a instanceof pe) throw new TypeError("'fetches' cannot be a Tensor");
				if (Array.isArray(a)) {
					if (a.length === 0) throw new TypeError("'fetches' cannot be an empty array.");
					w = !1;
					for (let h of a) {
						if (typeof h != "string") throw new TypeError("'fetches' must be a string array or an object.");
						if (this.outputNames.indexOf(h) === -1) throw new RangeError(`'fetches' contains invalid output name: ${h}.`);
						o[h] = null;
					}
					if (typeof u == "object" && u !== null) d = u;
					else if (typeof u < "u") throw new TypeError("'options' must be an object.");
				} else {
					let h = !1, g = Object.getOwnPropertyNames(a);
					for (let y of this.outputNames) if (g.indexOf(y) !== -1) {
						let T = a[y];
						(T === null || T instanceof pe) && (h = !0, w = !1, o[y] = T);
					}
					if (h) {
						if (typeof u == "object" && u !== null) d = u;
						else if (typeof u < "u") throw new TypeError("'options' must be an object.");
					} else d = a;
				}
			} else if (typeof a < "u") throw new TypeError("Unexpected argument[1]: must be 'fetches' or 'options'.");
			for (let h of this.inputNames) if (typeof t[h] > "u") throw new Error(`input '${h}' is missing in 'feeds'.`);
			if (w) for (let h of this.outputNames) o[h] = null;
			let c;
			if (d.activeLoraAdapters !== void 0) {
				if (!Array.isArray(d.activeLoraAdapters)) throw new TypeError("'activeLoraAdapters' must be an array.");
				c = d.activeLoraAdapters.map((h) => {
					if (!(h instanceof We)) throw new TypeError("'activeLoraAdapters' must be an array of LoraAdapter objects.");
					if (h.backend !== this.backend) throw new Error("LoRA adapter was created by a different backend than the session.");
					return h.handler;
				});
			}
			let l = await this.handler.run(t, o, d, c), m = {};
			for (let h in l) if (Object.hasOwnProperty.call(l, h)) {
				let g = l[h];
				g instanceof pe ? m[h] = g : m[h] = new pe(g.type, g.data, g.dims);
			}
			return Pe("InferenceSession.run"), le(), m;
		}
		async release() {
			return this.handler.dispose();
		}
		static async create(t, a, u, o) {
			de(), De("InferenceSession.create");
			let d, w = {};
			if (typeof t == "string") {
				if (d = t, typeof a == "object" && a !== null) w = a;
				else if (typeof a < "u") throw new TypeError("'options' must be an object.");
			} else if (t instanceof Uint8Array) {
				if (d = t, typeof a == "object" && a !== null) w = a;
				else if (typeof a < "u") throw new TypeError("'options' must be an object.");
			} else if (t instanceof ArrayBuffer || typeof SharedArrayBuffer < "u" && t instanceof SharedArrayBuffer) {
				let h = t, g = 0, y = t.byteLength;
				if (typeof a == "object" && a !== null) w = a;
				else if (typeof a == "number") {
					if (g = a, !Number.isSafeInteger(g)) throw new RangeError("'byteOffset' must be an integer.");
					if (g < 0 || g >= h.byteLength) throw new RangeError(`'byteOffset' is out of range [0, ${h.byteLength}).`);
					if (y = t.byteLength - g, typeof u == "number") {
						if (y = u, !Number.isSafeInteger(y)) throw new RangeError("'byteLength' must be an integer.");
						if (y <= 0 || g + y > h.byteLength) throw new RangeError(`'byteLength' is out of range (0, ${h.byteLength - g}].`);
						if (typeof o == "object" && o !== null) w = o;
						else if (typeof o < "u") throw new TypeError("'options' must be an object.");
					} else if (typeof u < "u") throw new TypeError("'byteLength' must be a number.");
				} else if (typeof a < "u") throw new TypeError("'options' must be an object.");
				d = new Uint8Array(h, g, y);
			} else throw new TypeError("Unexpected argument[0]: must be 'path' or 'buffer'.");
			let [c, l] = await Tn(w), m = await c.createInferenceSessionHandler(d, l);
			return Pe("InferenceSession.create"), le(), new r(m, c);
		}
		startProfiling() {
			this.handler.startProfiling();
		}
		endProfiling() {
			this.handler.endProfiling();
		}
		get inputNames() {
			return this.handler.inputNames;
		}
		get outputNames() {
			return this.handler.outputNames;
		}
		get inputMetadata() {
			return this.handler.inputMetadata;
		}
		get outputMetadata() {
			return this.handler.outputMetadata;
		}
	};
});
var gs, Vn = M(() => {
	"use strict";
	jn();
	gs = bt;
});
var Es, Yn = M(() => {
	"use strict";
	ir();
	Es = We;
});
var qn = M(() => {
	"use strict";
});
var Jn = M(() => {
	"use strict";
});
var Zn = M(() => {
	"use strict";
});
var Xn = M(() => {
	"use strict";
});
pt({}, {
	InferenceSession: () => gs,
	LoraAdapter: () => Es,
	TRACE: () => Bn,
	TRACE_EVENT_BEGIN: () => De,
	TRACE_EVENT_END: () => Pe,
	TRACE_FUNC_BEGIN: () => de,
	TRACE_FUNC_END: () => le,
	Tensor: () => pe,
	env: () => Y,
	registerBackend: () => et
});
var Te = M(() => {
	"use strict";
	vn();
	Ln();
	Vn();
	Yn();
	fr();
	qn();
	Jn();
	ht();
	Zn();
	Xn();
});
var yt = M(() => {
	"use strict";
});
var to = {};
pt(to, { default: () => Ts });
var Qn, eo, Ts, ro = M(() => {
	"use strict";
	dr();
	Ue();
	gt();
	Qn = "ort-wasm-proxy-worker", eo = globalThis.self?.name === Qn;
	eo && (self.onmessage = (r) => {
		let { type: t, in: a } = r.data;
		try {
			switch (t) {
				case "init-wasm":
					Et(a.wasm).then(() => {
						Tt(a).then(() => {
							postMessage({ type: t });
						}, (u) => {
							postMessage({
								type: t,
								err: u
							});
						});
					}, (u) => {
						postMessage({
							type: t,
							err: u
						});
					});
					break;
				case "init-ep": {
					let { epName: u, env: o } = a;
					St(o, u).then(() => {
						postMessage({ type: t });
					}, (d) => {
						postMessage({
							type: t,
							err: d
						});
					});
					break;
				}
				case "copy-from": {
					let { buffer: u } = a, o = rt(u);
					postMessage({
						type: t,
						out: o
					});
					break;
				}
				case "create": {
					let { model: u, options: o } = a;
					vt(u, o).then((d) => {
						postMessage({
							type: t,
							out: d
						});
					}, (d) => {
						postMessage({
							type: t,
							err: d
						});
					});
					break;
				}
				case "release":
					At(a), postMessage({ type: t });
					break;
				case "run": {
					let { sessionId: u, inputIndices: o, inputs: d, outputIndices: w, options: c } = a;
					Ot(u, o, d, w, new Array(w.length).fill(null), c).then((l) => {
						l.some((m) => m[3] !== "cpu") ? postMessage({
							type: t,
							err: "Proxy does not support non-cpu tensor location."
						}) : postMessage({
							type: t,
							out: l
						}, Lt([...d, ...l]));
					}, (l) => {
						postMessage({
							type: t,
							err: l
						});
					});
					break;
				}
				case "end-profiling": It(a), postMessage({ type: t });
			}
		} catch (u) {
			postMessage({
				type: t,
				err: u
			});
		}
	});
	Ts = eo ? null : (r) => new Worker(r ?? se, {
		type: "module",
		name: Qn
	});
});
var oo = {};
pt(oo, { default: () => Ss });
async function no(r = {}) {
	var t = r, a = !!globalThis.window, u = !!globalThis.WorkerGlobalScope, o = u && self.name?.startsWith("em-pthread");
	t.mountExternalData = (e, n) => {
		e.startsWith("./") && (e = e.substring(2)), (t.$b || (t.$b = new Map())).set(e, n);
	}, t.unmountExternalData = () => {
		delete t.$b, delete t.uc, delete t.tc, delete t.vc;
	}, globalThis.SharedArrayBuffer ?? new WebAssembly.Memory({
		initial: 0,
		maximum: 0,
		shared: !0
	}).buffer.constructor;
	var d, w, c = (e, n) => {
		throw n;
	}, l = import.meta.url, m = "";
	if (a || u) {
		try {
			m = new URL(".", l).href;
		} catch {}
		u && (w = (e) => {
			var n = new XMLHttpRequest();
			return n.open("GET", e, !1), n.responseType = "arraybuffer", n.send(null), new Uint8Array(n.response);
		}), d = async (e) => {
			if (G(e)) return new Promise((i, s) => {
				var f = new XMLHttpRequest();
				f.open("GET", e, !0), f.responseType = "arraybuffer", f.onload = () => {
					f.status == 200 || f.status == 0 && f.response ? i(f.response) : s(f.status);
				}, f.onerror = s, f.send(null);
			});
			var n = await fetch(e, { credentials: "same-origin" });
			if (n.ok) return n.arrayBuffer();
			throw Error(n.status + " : " + n.url);
		};
	}
	var h, g, y, T, S, U, $ = console.log.bind(console), v = console.error.bind(console), O = $, R = v, C = !1, G = (e) => e.startsWith("file://");
	function b() {
		Oe.buffer != H.buffer && ne();
	}
	if (o) {
		let e = function(n) {
			try {
				var i = n.data, s = i.Yb;
				if (s === "load") {
					let f = [];
					self.onmessage = (p) => f.push(p), U = () => {
						postMessage({ Yb: "loaded" });
						for (let p of f) e(p);
						self.onmessage = e;
					};
					for (let p of i.ic) t[p] && !t[p].proxy || (t[p] = (...E) => {
						postMessage({
							Yb: "callHandler",
							hc: p,
							args: E
						});
					}, p == "print" && (O = t[p]), p == "printErr" && (R = t[p]));
					Oe = i.nc, ne(), g = i.oc, q(), lt();
				} else if (s === "run") {
					(function(f) {
						var p = (b(), J)[f + 52 >>> 2 >>> 0];
						f = (b(), J)[f + 56 >>> 2 >>> 0], pn(p, p - f), _(p);
					})(i.Xb), Kt(i.Xb, 0, 0, 1, 0, 0), Tr(), Vt(i.Xb), Q ||= !0;
					try {
						$o(i.lc, i.bc);
					} catch (f) {
						if (f != "unwind") throw f;
					}
				} else i.target !== "setimmediate" && (s === "checkMailbox" ? Q && ut() : s && (R(`worker: received unknown command ${s}`), R(i)));
			} catch (f) {
				throw un(), f;
			}
		};
		var Q = !1;
		self.onunhandledrejection = (n) => {
			throw n.reason || n;
		}, self.onmessage = e;
	}
	var H, ue, he, I, J, Re, z, j, Ne, L = !1;
	function ne() {
		var e = Oe.buffer;
		t.HEAP8 = H = new Int8Array(e), he = new Int16Array(e), t.HEAPU8 = ue = new Uint8Array(e), new Uint16Array(e), t.HEAP32 = I = new Int32Array(e), t.HEAPU32 = J = new Uint32Array(e), Re = new Float32Array(e), z = new Float64Array(e), j = new BigInt64Array(e), new BigUint64Array(e);
	}
	function Je() {
		L = !0, o ? U() : Ie.Wa();
	}
	function oe(e) {
		throw R(e = "Aborted(" + e + ")"), C = !0, e = new WebAssembly.RuntimeError(e + ". Build with -sASSERTIONS for more info."), S?.(e), e;
	}
	function we() {
		return { a: {
			V: Ia,
			f: Ho,
			v: zo,
			e: jo,
			k: Vo,
			g: Yo,
			L: qo,
			b: Jo,
			G: Zo,
			ua: Br,
			j: Xo,
			N: Pr,
			La: xr,
			qa: Ur,
			sa: Cr,
			Ma: Mr,
			Ja: Rr,
			Ca: Nr,
			Ia: Fr,
			$: kr,
			ra: Wr,
			oa: Gr,
			Ka: $r,
			pa: Hr,
			Ra: Ko,
			Fa: Qo,
			ma: ta,
			va: ra,
			ja: na,
			X: oa,
			Ea: Vt,
			Oa: aa,
			za: sa,
			Aa: ia,
			Ba: ua,
			xa: Yr,
			ya: qr,
			ka: Jr,
			Ta: ca,
			Qa: pa,
			M: ma,
			Y: ha,
			Pa: da,
			F: wa,
			Na: ba,
			na: ya,
			u: fa,
			H: ga,
			T: ct,
			la: Ta,
			da: Ea,
			Va: Sa,
			Ga: Kr,
			Ha: Qr,
			ta: V,
			I: en,
			wa: tn,
			_: rn,
			Da: nn,
			Z: on,
			aa: cs,
			O: as,
			ba: fs,
			P: os,
			w: Ya,
			d: Da,
			m: Ba,
			n: La,
			q: Ga,
			ca: ts,
			E: es,
			o: Ca,
			Q: rs,
			C: ss,
			J: Qa,
			ea: Ka,
			W: xa,
			z: $a,
			ga: Ja,
			R: Xa,
			ha: qa,
			y: ja,
			D: ns,
			c: _a,
			r: Ua,
			i: Pa,
			Ua: ds,
			l: Ra,
			p: Na,
			s: Ma,
			t: Fa,
			x: Ha,
			S: Va,
			A: is,
			K: za,
			B: us,
			ia: Wa,
			U: ka,
			fa: Za,
			h: Aa,
			a: Oe,
			Sa: ye
		} };
	}
	async function q() {
		function e(s, f) {
			return Ie = s.exports, Ie = (function() {
				var p = Ie, E = (B) => () => B() >>> 0, A = (B) => (N) => B(N) >>> 0;
				return (p = Object.assign({}, p)).Bb = E(p.Bb), p.Db = A(p.Db), p.Rb = A(p.Rb), p.Sb = E(p.Sb), p.Wb = A(p.Wb), p;
			})(), Ze.push(Ie.Eb), s = Ie, t._OrtInit = s.Xa, t._OrtGetLastError = s.Ya, t._OrtCreateSessionOptions = s.Za, t._OrtAppendExecutionProvider = s._a, t._OrtGetEpDevices = s.$a, t._OrtEpDevice_EpName = s.ab, t._OrtAppendExecutionProviderV2 = s.bb, t._OrtAddFreeDimensionOverride = s.cb, t._OrtAddSessionConfigEntry = s.db, t._OrtReleaseSessionOptions = s.eb, t._OrtCreateSession = s.fb, t._OrtReleaseSession = s.gb, t._OrtGetInputOutputCount = s.hb, t._OrtGetInputOutputMetadata = s.ib, t._OrtFree = s.jb, t._OrtCreateTensor = s.kb, t._OrtGetTensorData = s.lb, t._OrtReleaseTensor = s.mb, t._OrtCreateLoraAdapter = s.nb, t._OrtReleaseLoraAdapter = s.ob, t._OrtCreateRunOptions = s.pb, t._OrtAddRunConfigEntry = s.qb, t._OrtRunOptionsAddActiveLoraAdapter = s.rb, t._OrtReleaseRunOptions = s.sb, t._OrtCreateBinding = s.tb, t._OrtBindInput = s.ub, t._OrtBindOutput = s.vb, t._OrtClearBoundOutputs = s.wb, t._OrtReleaseBinding = s.xb, t._OrtRunWithBinding = s.yb, t._OrtRun = s.zb, t._OrtEndProfiling = s.Ab, dt = s.Bb, an = t._free = s.Cb, sn = t._malloc = s.Db, Kt = s.Gb, un = s.Hb, fn = s.Ib, cn = s.Jb, Qt = s.Kb, dn = s.Lb, ln = s.Mb, P = s.Nb, Ke = s.Ob, pn = s.Pb, _ = s.Qb, er = s.Rb, D = s.Sb, mn = s.Tb, tr = s.Ub, hn = s.Vb, wn = s.Wb, bn = s.Fb, g = f, Ie;
		}
		var n, i = we();
		return t.instantiateWasm ? new Promise((s) => {
			t.instantiateWasm(i, (f, p) => {
				s(e(f, p));
			});
		}) : o ? e(new WebAssembly.Instance(g, we()), g) : (Ne ??= t.locateFile ? t.locateFile ? t.locateFile("ort-wasm-simd-threaded.wasm", m) : m + "ort-wasm-simd-threaded.wasm" : new URL("ort-wasm-simd-threaded.wasm", import.meta.url).href, n = await (async function(s) {
			var f = Ne;
			if (!h && !G(f)) try {
				var p = fetch(f, { credentials: "same-origin" });
				return await WebAssembly.instantiateStreaming(p, s);
			} catch (E) {
				R(`wasm streaming compile failed: ${E}`), R("falling back to ArrayBuffer instantiation");
			}
			return (async function(E, A) {
				try {
					var B = await (async function(N) {
						if (!h) try {
							var te = await d(N);
							return new Uint8Array(te);
						} catch {}
						if (N == Ne && h) N = new Uint8Array(h);
						else {
							if (!w) throw "both async and sync fetching of the wasm failed";
							N = w(N);
						}
						return N;
					})(E);
					return await WebAssembly.instantiate(B, A);
				} catch (N) {
					R(`failed to asynchronously prepare wasm: ${N}`), oe(N);
				}
			})(f, s);
		})(i), e(n.instance, n.module));
	}
	class X {
		name = "ExitStatus";
		constructor(n) {
			this.message = `Program terminated with exit(${n})`, this.status = n;
		}
	}
	var Gt = (e) => {
		e.terminate(), e.onmessage = () => {};
	}, Fe = [], be = 0, ve = null, at = (e) => {
		ee.length == 0 && (vr(), Sr(ee[0]));
		var n = ee.pop();
		if (!n) return 6;
		me.push(n), Ae[e.Xb] = n, n.Xb = e.Xb;
		var i = {
			Yb: "run",
			lc: e.kc,
			bc: e.bc,
			Xb: e.Xb
		};
		return n.postMessage(i, e.fc), 0;
	}, ae = 0, F = (e, n, ...i) => {
		var s, f = 16 * i.length, p = D(), E = er(f), A = E >>> 3;
		for (s of i) typeof s == "bigint" ? ((b(), j)[A++ >>> 0] = 1n, (b(), j)[A++ >>> 0] = s) : ((b(), j)[A++ >>> 0] = 0n, (b(), z)[A++ >>> 0] = s);
		return e = fn(e, 0, f, E, n), _(p), e;
	};
	function ye(e) {
		if (o) return F(0, 1, e);
		if (y = e, !(0 < ae)) {
			for (var n of me) Gt(n);
			for (n of ee) Gt(n);
			ee = [], me = [], Ae = {}, C = !0;
		}
		c(0, new X(e));
	}
	function Z(e) {
		if (o) return F(1, 0, e);
		V(e);
	}
	var V = (e) => {
		if (y = e, o) throw Z(e), "unwind";
		ye(e);
	}, ee = [], me = [], Ze = [], Ae = {}, Er = (e) => {
		var n = e.Xb;
		delete Ae[n], ee.push(e), me.splice(me.indexOf(e), 1), e.Xb = 0, cn(n);
	};
	function Tr() {
		Ze.forEach((e) => e());
	}
	var Sr = (e) => new Promise((n) => {
		e.onmessage = (f) => {
			var p = f.data;
			if (f = p.Yb, p.ac && p.ac != dt()) {
				var E = Ae[p.ac];
				E ? E.postMessage(p, p.fc) : R(`Internal error! Worker sent a message "${f}" to target pthread ${p.ac}, but that thread no longer exists!`);
			} else f === "checkMailbox" ? ut() : f === "spawnThread" ? at(p) : f === "cleanupThread" ? jt(() => {
				Er(Ae[p.mc]);
			}) : f === "loaded" ? (e.loaded = !0, n(e)) : p.target === "setimmediate" ? e.postMessage(p) : f === "uncaughtException" ? e.onerror(p.error) : f === "callHandler" ? t[p.hc](...p.args) : f && R(`worker sent an unknown command ${f}`);
		}, e.onerror = (f) => {
			throw R(`worker sent an error! ${f.filename}:${f.lineno}: ${f.message}`), f;
		};
		var i, s = [];
		for (i of []) t.propertyIsEnumerable(i) && s.push(i);
		e.postMessage({
			Yb: "load",
			ic: s,
			nc: Oe,
			oc: g
		});
	});
	function vr() {
		var e = new Worker((() => {
			let n = URL;
			return import.meta.url > "file:" && import.meta.url < "file;" ? new n("ort.wasm.bundle.min.mjs", import.meta.url) : new URL(import.meta.url);
		})(), {
			type: "module",
			workerData: "em-pthread",
			name: "em-pthread"
		});
		ee.push(e);
	}
	var Oe, Ar = [], x = (e) => {
		var n = Ar[e];
		return n || (Ar[e] = n = bn.get(e)), n;
	}, $o = (e, n) => {
		ae = 0, e = x(e)(n), 0 < ae ? y = e : Qt(e);
	}, st = [], it = 0;
	function Ho(e) {
		var n = new $t(e >>>= 0);
		return (b(), H)[n.Zb + 12 >>> 0] == 0 && (Or(n, !0), it--), Ir(n, !1), st.push(n), wn(e);
	}
	var ke = 0, zo = () => {
		P(0, 0);
		var e = st.pop();
		mn(e.cc), ke = 0;
	};
	function Or(e, n) {
		n = n ? 1 : 0, (b(), H)[e.Zb + 12 >>> 0] = n;
	}
	function Ir(e, n) {
		n = n ? 1 : 0, (b(), H)[e.Zb + 13 >>> 0] = n;
	}
	class $t {
		constructor(n) {
			this.cc = n, this.Zb = n - 24;
		}
	}
	var Ht = (e) => {
		var n = ke;
		if (!n) return Ke(0), 0;
		var i = new $t(n);
		(b(), J)[i.Zb + 16 >>> 2 >>> 0] = n;
		var s = (b(), J)[i.Zb + 4 >>> 2 >>> 0];
		if (!s) return Ke(0), n;
		for (var f of e) {
			if (f === 0 || f === s) break;
			if (hn(f, s, i.Zb + 16)) return Ke(f), n;
		}
		return Ke(s), n;
	};
	function jo() {
		return Ht([]);
	}
	function Vo(e) {
		return Ht([e >>> 0]);
	}
	function Yo(e, n, i, s) {
		return Ht([
			e >>> 0,
			n >>> 0,
			i >>> 0,
			s >>> 0
		]);
	}
	var qo = () => {
		var e = st.pop();
		e || oe("no exception to throw");
		var n = e.cc;
		throw (b(), H)[e.Zb + 13 >>> 0] == 0 && (st.push(e), Ir(e, !0), Or(e, !1), it++), tr(n), ke = n;
	};
	function Jo(e, n, i) {
		var s = new $t(e >>>= 0);
		throw n >>>= 0, i >>>= 0, (b(), J)[s.Zb + 16 >>> 2 >>> 0] = 0, (b(), J)[s.Zb + 4 >>> 2 >>> 0] = n, (b(), J)[s.Zb + 8 >>> 2 >>> 0] = i, tr(e), it++, ke = e;
	}
	var Zo = () => it;
	function Lr(e, n, i, s) {
		return o ? F(2, 1, e, n, i, s) : Br(e, n, i, s);
	}
	function Br(e, n, i, s) {
		if (e >>>= 0, n >>>= 0, i >>>= 0, s >>>= 0, !globalThis.SharedArrayBuffer) return 6;
		var f = [];
		return o && f.length === 0 ? Lr(e, n, i, s) : (e = {
			kc: i,
			Xb: e,
			bc: s,
			fc: f
		}, o ? (e.Yb = "spawnThread", postMessage(e, f), 0) : at(e));
	}
	function Xo(e) {
		throw ke ||= e >>> 0, ke;
	}
	var _r = globalThis.TextDecoder && new TextDecoder(), Dr = (e, n = 0, i, s) => {
		var f = n >>>= 0;
		if (i = f + i, s) s = i;
		else {
			for (; e[f] && !(f >= i);) ++f;
			s = f;
		}
		if (16 < s - n && e.buffer && _r) return _r.decode(e.buffer instanceof ArrayBuffer ? e.subarray(n, s) : e.slice(n, s));
		for (f = ""; n < s;) if (128 & (i = e[n++])) {
			var p = 63 & e[n++];
			if ((224 & i) == 192) f += String.fromCharCode((31 & i) << 6 | p);
			else {
				var E = 63 & e[n++];
				65536 > (i = (240 & i) == 224 ? (15 & i) << 12 | p << 6 | E : (7 & i) << 18 | p << 12 | E << 6 | 63 & e[n++]) ? f += String.fromCharCode(i) : (i -= 65536, f += String.fromCharCode(55296 | i >> 10, 56320 | 1023 & i));
			}
		} else f += String.fromCharCode(i);
		return f;
	}, zt = (e, n, i) => (e >>>= 0) ? Dr((b(), ue), e, n, i) : "";
	function Pr(e, n, i) {
		return o ? F(3, 1, e, n, i) : 0;
	}
	function xr(e, n) {
		if (o) return F(4, 1, e, n);
	}
	function Ur(e, n) {
		if (o) return F(5, 1, e, n);
	}
	function Cr(e, n, i) {
		if (o) return F(6, 1, e, n, i);
	}
	function Mr(e, n, i) {
		return o ? F(7, 1, e, n, i) : 0;
	}
	function Rr(e, n) {
		if (o) return F(8, 1, e, n);
	}
	function Nr(e, n, i) {
		if (o) return F(9, 1, e, n, i);
	}
	function Fr(e, n, i, s) {
		if (o) return F(10, 1, e, n, i, s);
	}
	function kr(e, n, i, s) {
		if (o) return F(11, 1, e, n, i, s);
	}
	function Wr(e, n, i, s) {
		if (o) return F(12, 1, e, n, i, s);
	}
	function Gr(e) {
		if (o) return F(13, 1, e);
	}
	function $r(e, n) {
		if (o) return F(14, 1, e, n);
	}
	function Hr(e, n, i) {
		if (o) return F(15, 1, e, n, i);
	}
	var Ko = () => oe("");
	function Qo(e) {
		Kt(e >>> 0, !u, 1, !a, 131072, !1), Tr();
	}
	var jt = (e) => {
		if (!C) try {
			if (e(), !(0 < ae)) try {
				o ? dt() && Qt(y) : V(y);
			} catch (n) {
				n instanceof X || n == "unwind" || c(0, n);
			}
		} catch (n) {
			n instanceof X || n == "unwind" || c(0, n);
		}
	}, ea = !Atomics.waitAsync || globalThis.navigator?.userAgent && 91 > Number((navigator.userAgent.match(/Chrom(e|ium)\/([0-9]+)\./) || [])[2]);
	function Vt(e) {
		e >>>= 0, ea || (Atomics.waitAsync((b(), I), e >>> 2, e).value.then(ut), e += 128, Atomics.store((b(), I), e >>> 2, 1));
	}
	var ut = () => jt(() => {
		var e = dt();
		e && (Vt(e), ln());
	});
	function ta(e, n) {
		(e >>>= 0) == n >>> 0 ? setTimeout(ut) : o ? postMessage({
			ac: e,
			Yb: "checkMailbox"
		}) : (e = Ae[e]) && e.postMessage({ Yb: "checkMailbox" });
	}
	var Yt = [];
	function ra(e, n, i, s, f) {
		for (n >>>= 0, f >>>= 0, Yt.length = 0, i = f >>> 3, s = f + s >>> 3; i < s;) {
			var p = (b(), j)[i++ >>> 0] ? (b(), j)[i++ >>> 0] : (b(), z)[i++ >>> 0];
			Yt.push(p);
		}
		return (n ? yn[n] : Oa[e])(...Yt);
	}
	var na = () => {
		ae = 0;
	};
	function oa(e) {
		e >>>= 0, o ? postMessage({
			Yb: "cleanupThread",
			mc: e
		}) : Er(Ae[e]);
	}
	function aa(e) {}
	function sa(e, n) {
		e = -0x20000000000000 > e || 0x20000000000000 < e ? NaN : Number(e), n >>>= 0, e = new Date(1e3 * e), (b(), I)[n >>> 2 >>> 0] = e.getUTCSeconds(), (b(), I)[n + 4 >>> 2 >>> 0] = e.getUTCMinutes(), (b(), I)[n + 8 >>> 2 >>> 0] = e.getUTCHours(), (b(), I)[n + 12 >>> 2 >>> 0] = e.getUTCDate(), (b(), I)[n + 16 >>> 2 >>> 0] = e.getUTCMonth(), (b(), I)[n + 20 >>> 2 >>> 0] = e.getUTCFullYear() - 1900, (b(), I)[n + 24 >>> 2 >>> 0] = e.getUTCDay(), e = (e.getTime() - Date.UTC(e.getUTCFullYear(), 0, 1, 0, 0, 0, 0)) / 864e5 | 0, (b(), I)[n + 28 >>> 2 >>> 0] = e;
	}
	var zr = (e) => e % 4 == 0 && (e % 100 != 0 || e % 400 == 0), jr = [
		0,
		31,
		60,
		91,
		121,
		152,
		182,
		213,
		244,
		274,
		305,
		335
	], Vr = [
		0,
		31,
		59,
		90,
		120,
		151,
		181,
		212,
		243,
		273,
		304,
		334
	];
	function ia(e, n) {
		e = -0x20000000000000 > e || 0x20000000000000 < e ? NaN : Number(e), n >>>= 0, e = new Date(1e3 * e), (b(), I)[n >>> 2 >>> 0] = e.getSeconds(), (b(), I)[n + 4 >>> 2 >>> 0] = e.getMinutes(), (b(), I)[n + 8 >>> 2 >>> 0] = e.getHours(), (b(), I)[n + 12 >>> 2 >>> 0] = e.getDate(), (b(), I)[n + 16 >>> 2 >>> 0] = e.getMonth(), (b(), I)[n + 20 >>> 2 >>> 0] = e.getFullYear() - 1900, (b(), I)[n + 24 >>> 2 >>> 0] = e.getDay();
		var i = (zr(e.getFullYear()) ? jr : Vr)[e.getMonth()] + e.getDate() - 1 | 0;
		(b(), I)[n + 28 >>> 2 >>> 0] = i, (b(), I)[n + 36 >>> 2 >>> 0] = -60 * e.getTimezoneOffset(), i = new Date(e.getFullYear(), 6, 1).getTimezoneOffset();
		var s = new Date(e.getFullYear(), 0, 1).getTimezoneOffset();
		e = 0 | (i != s && e.getTimezoneOffset() == Math.min(s, i)), (b(), I)[n + 32 >>> 2 >>> 0] = e;
	}
	function ua(e) {
		e >>>= 0;
		var n = new Date((b(), I)[e + 20 >>> 2 >>> 0] + 1900, (b(), I)[e + 16 >>> 2 >>> 0], (b(), I)[e + 12 >>> 2 >>> 0], (b(), I)[e + 8 >>> 2 >>> 0], (b(), I)[e + 4 >>> 2 >>> 0], (b(), I)[e >>> 2 >>> 0], 0), i = (b(), I)[e + 32 >>> 2 >>> 0], s = n.getTimezoneOffset(), f = new Date(n.getFullYear(), 6, 1).getTimezoneOffset(), p = new Date(n.getFullYear(), 0, 1).getTimezoneOffset(), E = Math.min(p, f);
		return 0 > i ? (b(), I)[e + 32 >>> 2 >>> 0] = +(f != p && E == s) : 0 < i != (E == s) && (f = Math.max(p, f), n.setTime(n.getTime() + 6e4 * ((0 < i ? E : f) - s))), (b(), I)[e + 24 >>> 2 >>> 0] = n.getDay(), i = (zr(n.getFullYear()) ? jr : Vr)[n.getMonth()] + n.getDate() - 1 | 0, (b(), I)[e + 28 >>> 2 >>> 0] = i, (b(), I)[e >>> 2 >>> 0] = n.getSeconds(), (b(), I)[e + 4 >>> 2 >>> 0] = n.getMinutes(), (b(), I)[e + 8 >>> 2 >>> 0] = n.getHours(), (b(), I)[e + 12 >>> 2 >>> 0] = n.getDate(), (b(), I)[e + 16 >>> 2 >>> 0] = n.getMonth(), (b(), I)[e + 20 >>> 2 >>> 0] = n.getYear(), e = n.getTime(), BigInt(isNaN(e) ? -1 : e / 1e3);
	}
	function Yr(e, n, i, s, f, p, E) {
		return o ? F(16, 1, e, n, i, s, f, p, E) : -52;
	}
	function qr(e, n, i, s, f, p) {
		if (o) return F(17, 1, e, n, i, s, f, p);
	}
	var Xe = {}, fa = () => performance.timeOrigin + performance.now();
	function Jr(e, n) {
		if (o) return F(18, 1, e, n);
		if (Xe[e] && (clearTimeout(Xe[e].id), delete Xe[e]), !n) return 0;
		return Xe[e] = {
			id: setTimeout(() => {
				delete Xe[e], jt(() => dn(e, performance.timeOrigin + performance.now()));
			}, n),
			wc: n
		}, 0;
	}
	var Be = (e, n, i) => {
		var s = (b(), ue);
		if (n >>>= 0, 0 < i) {
			var f = n;
			i = n + i - 1;
			for (var p = 0; p < e.length; ++p) {
				var E = e.codePointAt(p);
				if (127 >= E) {
					if (n >= i) break;
					s[n++ >>> 0] = E;
				} else if (2047 >= E) {
					if (n + 1 >= i) break;
					s[n++ >>> 0] = 192 | E >> 6, s[n++ >>> 0] = 128 | 63 & E;
				} else if (65535 >= E) {
					if (n + 2 >= i) break;
					s[n++ >>> 0] = 224 | E >> 12, s[n++ >>> 0] = 128 | E >> 6 & 63, s[n++ >>> 0] = 128 | 63 & E;
				} else {
					if (n + 3 >= i) break;
					s[n++ >>> 0] = 240 | E >> 18, s[n++ >>> 0] = 128 | E >> 12 & 63, s[n++ >>> 0] = 128 | E >> 6 & 63, s[n++ >>> 0] = 128 | 63 & E, p++;
				}
			}
			s[n >>> 0] = 0, e = n - f;
		} else e = 0;
		return e;
	};
	function ca(e, n, i, s) {
		e >>>= 0, n >>>= 0, i >>>= 0, s >>>= 0;
		var f = new Date().getFullYear(), p = new Date(f, 0, 1).getTimezoneOffset();
		f = new Date(f, 6, 1).getTimezoneOffset();
		var E = Math.max(p, f);
		(b(), J)[e >>> 2 >>> 0] = 60 * E, (b(), I)[n >>> 2 >>> 0] = +(p != f), e = (n = (A) => {
			var B = Math.abs(A);
			return `UTC${0 <= A ? "-" : "+"}${String(Math.floor(B / 60)).padStart(2, "0")}${String(B % 60).padStart(2, "0")}`;
		})(p), n = n(f), f < p ? (Be(e, i, 17), Be(n, s, 17)) : (Be(e, s, 17), Be(n, i, 17));
	}
	var da = () => Date.now(), la = 1;
	function pa(e, n, i) {
		if (i >>>= 0, !(0 <= e && 3 >= e)) return 28;
		if (e === 0) e = Date.now();
		else {
			if (!la) return 52;
			e = performance.timeOrigin + performance.now();
		}
		return e = Math.round(1e6 * e), (b(), j)[i >>> 3 >>> 0] = BigInt(e), 0;
	}
	var qt = [];
	function ma(e, n, i) {
		e >>>= 0, n >>>= 0, i >>>= 0, qt.length = 0;
		for (var s; s = (b(), ue)[n++ >>> 0];) {
			var f = s != 105;
			i += (f &= s != 112) && i % 8 ? 4 : 0, qt.push(s == 112 ? (b(), J)[i >>> 2 >>> 0] : s == 106 ? (b(), j)[i >>> 3 >>> 0] : s == 105 ? (b(), I)[i >>> 2 >>> 0] : (b(), z)[i >>> 3 >>> 0]), i += f ? 8 : 4;
		}
		return yn[e](...qt);
	}
	var ha = () => {};
	function wa(e, n) {
		return R(zt(e >>> 0, n >>> 0));
	}
	var ba = () => {
		throw ae += 1, "unwind";
	};
	function ya() {
		return 0xffff0000;
	}
	var ga = () => navigator.hardwareConcurrency, _e = {}, Jt = (e) => {
		for (var n = 0, i = 0; i < e.length; ++i) {
			var s = e.charCodeAt(i);
			127 >= s ? n++ : 2047 >= s ? n += 2 : 55296 <= s && 57343 >= s ? (n += 4, ++i) : n += 3;
		}
		return n;
	}, ft = (e) => {
		var n;
		return (n = /\bwasm-function\[\d+\]:(0x[0-9a-f]+)/.exec(e)) ? +n[1] : (n = /:(\d+):\d+(?:\)|$)/.exec(e)) ? 0x80000000 | +n[1] : 0;
	}, Zr = (e) => {
		for (var n of e) (e = ft(n)) && (_e[e] = n);
	};
	function Ea() {
		var e = Error().stack.toString().split(`
`);
		return e[0] == "Error" && e.shift(), Zr(e), _e.dc = ft(e[3]), _e.jc = e, _e.dc;
	}
	function ct(e) {
		if (!(e = _e[e >>> 0])) return 0;
		var n;
		if (n = /^\s+at .*\.wasm\.(.*) \(.*\)$/.exec(e)) e = n[1];
		else if (n = /^\s+at (.*) \(.*\)$/.exec(e)) e = n[1];
		else {
			if (!(n = /^(.+?)@/.exec(e))) return 0;
			e = n[1];
		}
		an(ct.ec ?? 0), n = Jt(e) + 1;
		var i = sn(n);
		return i && Be(e, i, n), ct.ec = i, ct.ec;
	}
	function Ta(e) {
		e >>>= 0;
		var n = (b(), ue).length;
		if (e <= n || 0xffff0000 < e) return !1;
		for (var i = 1; 4 >= i; i *= 2) {
			var s = n * (1 + .2 / i);
			s = Math.min(s, e + 0x6000000);
			e: {
				s = (Math.min(0xffff0000, 65536 * Math.ceil(Math.max(e, s) / 65536)) - Oe.buffer.byteLength + 65535) / 65536 | 0;
				try {
					Oe.grow(s), ne();
					var f = 1;
					break e;
				} catch {}
				f = void 0;
			}
			if (f) return !0;
		}
		return !1;
	}
	function Sa(e, n, i) {
		if (e >>>= 0, n >>>= 0, _e.dc == e) var s = _e.jc;
		else (s = Error().stack.toString().split(`
`))[0] == "Error" && s.shift(), Zr(s);
		for (var f = 3; s[f] && ft(s[f]) != e;) ++f;
		for (e = 0; e < i && s[e + f]; ++e) (b(), I)[n + 4 * e >>> 2 >>> 0] = ft(s[e + f]);
		return e;
	}
	var Zt, Xt = {}, Xr = () => {
		if (!Zt) {
			var e, n = {
				USER: "web_user",
				LOGNAME: "web_user",
				PATH: "/",
				PWD: "/",
				HOME: "/home/web_user",
				LANG: (globalThis.navigator?.language ?? "C").replace("-", "_") + ".UTF-8",
				_: "./this.program"
			};
			for (e in Xt) Xt[e] === void 0 ? delete n[e] : n[e] = Xt[e];
			var i = [];
			for (e in n) i.push(`${e}=${n[e]}`);
			Zt = i;
		}
		return Zt;
	};
	function Kr(e, n) {
		if (o) return F(19, 1, e, n);
		e >>>= 0, n >>>= 0;
		var i, s = 0, f = 0;
		for (i of Xr()) {
			var p = n + s;
			(b(), J)[e + f >>> 2 >>> 0] = p, s += Be(i, p, 1 / 0) + 1, f += 4;
		}
		return 0;
	}
	function Qr(e, n) {
		if (o) return F(20, 1, e, n);
		e >>>= 0, n >>>= 0;
		var i = Xr();
		for (var s of ((b(), J)[e >>> 2 >>> 0] = i.length, e = 0, i)) e += Jt(s) + 1;
		return (b(), J)[n >>> 2 >>> 0] = e, 0;
	}
	function en(e) {
		return o ? F(21, 1, e) : 52;
	}
	function tn(e, n, i, s, f) {
		return o ? F(22, 1, e, n, i, s, f) : 52;
	}
	function rn(e, n, i, s) {
		return o ? F(23, 1, e, n, i, s) : 52;
	}
	function nn(e, n, i, s) {
		return o ? F(24, 1, e, n, i, s) : 70;
	}
	var va = [
		null,
		[],
		[]
	];
	function on(e, n, i, s) {
		if (o) return F(25, 1, e, n, i, s);
		n >>>= 0, i >>>= 0, s >>>= 0;
		for (var f = 0, p = 0; p < i; p++) {
			var E = (b(), J)[n >>> 2 >>> 0], A = (b(), J)[n + 4 >>> 2 >>> 0];
			n += 8;
			for (var B = 0; B < A; B++) {
				var N = e, te = (b(), ue)[E + B >>> 0], ce = va[N];
				te === 0 || te === 10 ? ((N === 1 ? O : R)(Dr(ce)), ce.length = 0) : ce.push(te);
			}
			f += A;
		}
		return (b(), J)[s >>> 2 >>> 0] = f, 0;
	}
	function Aa(e) {
		return e >>> 0;
	}
	o || (function() {
		for (var e = t.numThreads - 1; e--;) vr();
		Fe.push(async () => {
			var n = (async function() {
				if (!o) return Promise.all(ee.map(Sr));
			})();
			be++, await n, --be == 0 && ve && (n = ve, ve = null, n());
		});
	})(), o || (Oe = new WebAssembly.Memory({
		initial: 256,
		maximum: 65536,
		shared: !0
	}), ne()), t.wasmBinary && (h = t.wasmBinary), t.stackSave = () => D(), t.stackRestore = (e) => _(e), t.stackAlloc = (e) => er(e), t.setValue = function(e, n, i = "i8") {
		switch (i.endsWith("*") && (i = "*"), i) {
			case "i1":
			case "i8":
				(b(), H)[e >>> 0] = n;
				break;
			case "i16":
				(b(), he)[e >>> 1 >>> 0] = n;
				break;
			case "i32":
				(b(), I)[e >>> 2 >>> 0] = n;
				break;
			case "i64":
				(b(), j)[e >>> 3 >>> 0] = BigInt(n);
				break;
			case "float":
				(b(), Re)[e >>> 2 >>> 0] = n;
				break;
			case "double":
				(b(), z)[e >>> 3 >>> 0] = n;
				break;
			case "*":
				(b(), J)[e >>> 2 >>> 0] = n;
				break;
			default: oe(`invalid type for setValue: ${i}`);
		}
	}, t.getValue = function(e, n = "i8") {
		switch (n.endsWith("*") && (n = "*"), n) {
			case "i1":
			case "i8": return (b(), H)[e >>> 0];
			case "i16": return (b(), he)[e >>> 1 >>> 0];
			case "i32": return (b(), I)[e >>> 2 >>> 0];
			case "i64": return (b(), j)[e >>> 3 >>> 0];
			case "float": return (b(), Re)[e >>> 2 >>> 0];
			case "double": return (b(), z)[e >>> 3 >>> 0];
			case "*": return (b(), J)[e >>> 2 >>> 0];
			default: oe(`invalid type for getValue: ${n}`);
		}
	}, t.UTF8ToString = zt, t.stringToUTF8 = Be, t.lengthBytesUTF8 = Jt;
	var dt, an, sn, Kt, un, fn, cn, Qt, dn, ln, P, Ke, pn, _, er, D, mn, tr, hn, wn, bn, Ie, Oa = [
		ye,
		Z,
		Lr,
		Pr,
		xr,
		Ur,
		Cr,
		Mr,
		Rr,
		Nr,
		Fr,
		kr,
		Wr,
		Gr,
		$r,
		Hr,
		Yr,
		qr,
		Jr,
		Kr,
		Qr,
		en,
		tn,
		rn,
		nn,
		on
	], yn = {
		1078380: (e, n, i, s, f) => {
			if (t === void 0 || !t.$b) return 1;
			if ((e = zt(Number(e >>> 0))).startsWith("./") && (e = e.substring(2)), !(e = t.$b.get(e))) return 2;
			if (n = Number(n >>> 0), i = Number(i >>> 0), s = Number(s >>> 0), n + i > e.byteLength) return 3;
			try {
				let p = e.subarray(n, n + i);
				switch (f) {
					case 0:
						(b(), ue).set(p, s >>> 0);
						break;
					case 1:
						t.pc ? t.pc(s, p) : t.sc(s, p);
						break;
					default: return 4;
				}
				return 0;
			} catch {
				return 4;
			}
		},
		1079204: () => typeof navigator < "u" && navigator.qc ? 1 : 0,
		1079276: () => typeof wasmOffsetConverter < "u"
	};
	function Ia() {
		return typeof wasmOffsetConverter < "u";
	}
	function La(e, n, i, s) {
		var f = D();
		try {
			return x(e)(n, i, s);
		} catch (p) {
			if (_(f), p !== p + 0) throw p;
			P(1, 0);
		}
	}
	function Ba(e, n, i) {
		var s = D();
		try {
			return x(e)(n, i);
		} catch (f) {
			if (_(s), f !== f + 0) throw f;
			P(1, 0);
		}
	}
	function _a(e) {
		var n = D();
		try {
			x(e)();
		} catch (i) {
			if (_(n), i !== i + 0) throw i;
			P(1, 0);
		}
	}
	function Da(e, n) {
		var i = D();
		try {
			return x(e)(n);
		} catch (s) {
			if (_(i), s !== s + 0) throw s;
			P(1, 0);
		}
	}
	function Pa(e, n, i) {
		var s = D();
		try {
			x(e)(n, i);
		} catch (f) {
			if (_(s), f !== f + 0) throw f;
			P(1, 0);
		}
	}
	function xa(e, n, i, s) {
		var f = D();
		try {
			return x(e)(n, i, s);
		} catch (p) {
			if (_(f), p !== p + 0) throw p;
			P(1, 0);
		}
	}
	function Ua(e, n) {
		var i = D();
		try {
			x(e)(n);
		} catch (s) {
			if (_(i), s !== s + 0) throw s;
			P(1, 0);
		}
	}
	function Ca(e, n, i, s, f, p, E) {
		var A = D();
		try {
			return x(e)(n, i, s, f, p, E);
		} catch (B) {
			if (_(A), B !== B + 0) throw B;
			P(1, 0);
		}
	}
	function Ma(e, n, i, s, f, p) {
		var E = D();
		try {
			x(e)(n, i, s, f, p);
		} catch (A) {
			if (_(E), A !== A + 0) throw A;
			P(1, 0);
		}
	}
	function Ra(e, n, i, s) {
		var f = D();
		try {
			x(e)(n, i, s);
		} catch (p) {
			if (_(f), p !== p + 0) throw p;
			P(1, 0);
		}
	}
	function Na(e, n, i, s, f) {
		var p = D();
		try {
			x(e)(n, i, s, f);
		} catch (E) {
			if (_(p), E !== E + 0) throw E;
			P(1, 0);
		}
	}
	function Fa(e, n, i, s, f, p, E) {
		var A = D();
		try {
			x(e)(n, i, s, f, p, E);
		} catch (B) {
			if (_(A), B !== B + 0) throw B;
			P(1, 0);
		}
	}
	function ka(e, n, i, s, f, p, E) {
		var A = D();
		try {
			x(e)(n, i, s, f, p, E);
		} catch (B) {
			if (_(A), B !== B + 0) throw B;
			P(1, 0);
		}
	}
	function Wa(e, n, i, s, f, p, E, A) {
		var B = D();
		try {
			x(e)(n, i, s, f, p, E, A);
		} catch (N) {
			if (_(B), N !== N + 0) throw N;
			P(1, 0);
		}
	}
	function Ga(e, n, i, s, f) {
		var p = D();
		try {
			return x(e)(n, i, s, f);
		} catch (E) {
			if (_(p), E !== E + 0) throw E;
			P(1, 0);
		}
	}
	function $a(e, n, i) {
		var s = D();
		try {
			return x(e)(n, i);
		} catch (f) {
			if (_(s), f !== f + 0) throw f;
			P(1, 0);
		}
	}
	function Ha(e, n, i, s, f, p, E, A) {
		var B = D();
		try {
			x(e)(n, i, s, f, p, E, A);
		} catch (N) {
			if (_(B), N !== N + 0) throw N;
			P(1, 0);
		}
	}
	function za(e, n, i, s, f, p, E, A, B, N, te, ce) {
		var ge = D();
		try {
			x(e)(n, i, s, f, p, E, A, B, N, te, ce);
		} catch (Ee) {
			if (_(ge), Ee !== Ee + 0) throw Ee;
			P(1, 0);
		}
	}
	function ja(e, n, i) {
		var s = D();
		try {
			return x(e)(n, i);
		} catch (f) {
			if (_(s), f !== f + 0) throw f;
			return P(1, 0), 0n;
		}
	}
	function Va(e, n, i, s, f, p, E, A, B) {
		var N = D();
		try {
			x(e)(n, i, s, f, p, E, A, B);
		} catch (te) {
			if (_(N), te !== te + 0) throw te;
			P(1, 0);
		}
	}
	function Ya(e) {
		var n = D();
		try {
			return x(e)();
		} catch (i) {
			if (_(n), i !== i + 0) throw i;
			P(1, 0);
		}
	}
	function qa(e, n) {
		var i = D();
		try {
			return x(e)(n);
		} catch (s) {
			if (_(i), s !== s + 0) throw s;
			return P(1, 0), 0n;
		}
	}
	function Ja(e, n, i, s) {
		var f = D();
		try {
			return x(e)(n, i, s);
		} catch (p) {
			if (_(f), p !== p + 0) throw p;
			P(1, 0);
		}
	}
	function Za(e, n, i, s, f, p, E) {
		var A = D();
		try {
			x(e)(n, i, s, f, p, E);
		} catch (B) {
			if (_(A), B !== B + 0) throw B;
			P(1, 0);
		}
	}
	function Xa(e) {
		var n = D();
		try {
			return x(e)();
		} catch (i) {
			if (_(n), i !== i + 0) throw i;
			return P(1, 0), 0n;
		}
	}
	function Ka(e, n, i, s, f) {
		var p = D();
		try {
			return x(e)(n, i, s, f);
		} catch (E) {
			if (_(p), E !== E + 0) throw E;
			P(1, 0);
		}
	}
	function Qa(e, n, i, s, f, p) {
		var E = D();
		try {
			return x(e)(n, i, s, f, p);
		} catch (A) {
			if (_(E), A !== A + 0) throw A;
			P(1, 0);
		}
	}
	function es(e, n, i, s, f, p) {
		var E = D();
		try {
			return x(e)(n, i, s, f, p);
		} catch (A) {
			if (_(E), A !== A + 0) throw A;
			P(1, 0);
		}
	}
	function ts(e, n, i, s, f, p) {
		var E = D();
		try {
			return x(e)(n, i, s, f, p);
		} catch (A) {
			if (_(E), A !== A + 0) throw A;
			P(1, 0);
		}
	}
	function rs(e, n, i, s, f, p, E, A) {
		var B = D();
		try {
			return x(e)(n, i, s, f, p, E, A);
		} catch (N) {
			if (_(B), N !== N + 0) throw N;
			P(1, 0);
		}
	}
	function ns(e, n, i, s, f) {
		var p = D();
		try {
			return x(e)(n, i, s, f);
		} catch (E) {
			if (_(p), E !== E + 0) throw E;
			return P(1, 0), 0n;
		}
	}
	function os(e, n, i, s) {
		var f = D();
		try {
			return x(e)(n, i, s);
		} catch (p) {
			if (_(f), p !== p + 0) throw p;
			P(1, 0);
		}
	}
	function as(e, n, i, s) {
		var f = D();
		try {
			return x(e)(n, i, s);
		} catch (p) {
			if (_(f), p !== p + 0) throw p;
			P(1, 0);
		}
	}
	function ss(e, n, i, s, f, p, E, A, B, N, te, ce) {
		var ge = D();
		try {
			return x(e)(n, i, s, f, p, E, A, B, N, te, ce);
		} catch (Ee) {
			if (_(ge), Ee !== Ee + 0) throw Ee;
			P(1, 0);
		}
	}
	function is(e, n, i, s, f, p, E, A, B, N, te) {
		var ce = D();
		try {
			x(e)(n, i, s, f, p, E, A, B, N, te);
		} catch (ge) {
			if (_(ce), ge !== ge + 0) throw ge;
			P(1, 0);
		}
	}
	function us(e, n, i, s, f, p, E, A, B, N, te, ce, ge, Ee, ls, ps) {
		var ms = D();
		try {
			x(e)(n, i, s, f, p, E, A, B, N, te, ce, ge, Ee, ls, ps);
		} catch (rr) {
			if (_(ms), rr !== rr + 0) throw rr;
			P(1, 0);
		}
	}
	function fs(e, n, i) {
		var s = D();
		try {
			return x(e)(n, i);
		} catch (f) {
			if (_(s), f !== f + 0) throw f;
			P(1, 0);
		}
	}
	function cs(e, n, i) {
		var s = D();
		try {
			return x(e)(n, i);
		} catch (f) {
			if (_(s), f !== f + 0) throw f;
			P(1, 0);
		}
	}
	function ds(e, n, i, s) {
		var f = D();
		try {
			x(e)(n, i, s);
		} catch (p) {
			if (_(f), p !== p + 0) throw p;
			P(1, 0);
		}
	}
	function lt() {
		if (0 < be) ve = lt;
		else if (o) T?.(t), Je();
		else {
			for (var e = Fe; 0 < e.length;) e.shift()(t);
			0 < be ? ve = lt : (t.calledRun = !0, C || (Je(), T?.(t)));
		}
	}
	return o || (Ie = await q(), lt()), t.PTR_SIZE = 4, L ? t : new Promise((e, n) => {
		T = e, S = n;
	});
}
var Ss, vs, ao = M(() => {
	"use strict";
	Ss = no, vs = globalThis.self?.name?.startsWith("em-pthread");
	vs && no();
});
var uo, pr, As, se, fo, lr, Os, Is, co, Ls, so, lo, io, po, gt = M(() => {
	"use strict";
	yt();
	uo = typeof location > "u" ? void 0 : location.origin, pr = import.meta.url > "file:" && import.meta.url < "file;", As = () => {
		if (pr) return new URL(new URL("ort.wasm.bundle.min.mjs", import.meta.url).href, uo).href;
		return import.meta.url;
	}, se = As(), fo = () => {
		if (se && !se.startsWith("blob:")) return se.substring(0, se.lastIndexOf("/") + 1);
	}, lr = (r, t) => {
		try {
			let a = t ?? se;
			return (a ? new URL(r, a) : new URL(r)).origin === uo;
		} catch {
			return !1;
		}
	}, Os = (r, t) => {
		let a = t ?? se;
		try {
			return (a ? new URL(r, a) : new URL(r)).href;
		} catch {
			return;
		}
	}, Is = (r, t) => `${t ?? "./"}${r}`, co = async (r) => {
		let a = await (await fetch(r, { credentials: "same-origin" })).blob();
		return URL.createObjectURL(a);
	}, Ls = async (r) => (await import(r)).default, so = (ro(), ar(to)).default, lo = async () => {
		if (!se) throw new Error("Failed to load proxy worker: cannot determine the script source URL.");
		if (lr(se)) return [void 0, so()];
		let r = await co(se);
		return [r, so(r)];
	}, io = (ao(), ar(oo)).default, po = async (r, t, a, u) => {
		let o = io && !(r || t);
		if (o) if (se) o = lr(se) || u && !a;
		else if (u && !a) o = !0;
		else throw new Error("cannot determine the script source URL.");
		if (o) return [void 0, io];
		{
			let d = "ort-wasm-simd-threaded.mjs", w = r ?? Os(d, t), c = a && w && !lr(w, t), l = c ? await co(w) : w ?? Is(d, t);
			return [c ? l : void 0, await Ls(l)];
		}
	};
});
var mr, hr, Bt, mo, Bs, _s, Ds, Et, k, Ue = M(() => {
	"use strict";
	gt();
	hr = !1, Bt = !1, mo = !1, Bs = () => {
		if (typeof SharedArrayBuffer > "u") return !1;
		try {
			return typeof MessageChannel < "u" && new MessageChannel().port1.postMessage(new SharedArrayBuffer(1)), WebAssembly.validate(new Uint8Array([
				0,
				97,
				115,
				109,
				1,
				0,
				0,
				0,
				1,
				4,
				1,
				96,
				0,
				0,
				3,
				2,
				1,
				0,
				5,
				4,
				1,
				3,
				1,
				1,
				10,
				11,
				1,
				9,
				0,
				65,
				0,
				254,
				16,
				2,
				0,
				26,
				11
			]));
		} catch {
			return !1;
		}
	}, _s = () => {
		try {
			return WebAssembly.validate(new Uint8Array([
				0,
				97,
				115,
				109,
				1,
				0,
				0,
				0,
				1,
				4,
				1,
				96,
				0,
				0,
				3,
				2,
				1,
				0,
				10,
				30,
				1,
				28,
				0,
				65,
				0,
				253,
				15,
				253,
				12,
				0,
				0,
				0,
				0,
				0,
				0,
				0,
				0,
				0,
				0,
				0,
				0,
				0,
				0,
				0,
				0,
				253,
				186,
				1,
				26,
				11
			]));
		} catch {
			return !1;
		}
	}, Ds = () => {
		try {
			return WebAssembly.validate(new Uint8Array([
				0,
				97,
				115,
				109,
				1,
				0,
				0,
				0,
				1,
				5,
				1,
				96,
				0,
				1,
				123,
				3,
				2,
				1,
				0,
				10,
				19,
				1,
				17,
				0,
				65,
				1,
				253,
				15,
				65,
				2,
				253,
				15,
				65,
				3,
				253,
				15,
				253,
				147,
				2,
				11
			]));
		} catch {
			return !1;
		}
	}, Et = async (r) => {
		if (hr) return Promise.resolve();
		if (Bt) throw new Error("multiple calls to 'initializeWebAssembly()' detected.");
		if (mo) throw new Error("previous call to 'initializeWebAssembly()' failed.");
		Bt = !0;
		let t = r.initTimeout, a = r.numThreads;
		if (r.simd !== !1) {
			if (r.simd === "relaxed") {
				if (!Ds()) throw new Error("Relaxed WebAssembly SIMD is not supported in the current environment.");
			} else if (!_s()) throw new Error("WebAssembly SIMD is not supported in the current environment.");
		}
		let u = Bs();
		a > 1 && !u && (typeof self < "u" && !self.crossOriginIsolated && console.warn("env.wasm.numThreads is set to " + a + ", but this will not work unless you enable crossOriginIsolated mode. See https://web.dev/cross-origin-isolation-guide/ for more info."), console.warn("WebAssembly multi-threading is not supported in the current environment. Falling back to single-threading."), r.numThreads = a = 1);
		let o = r.wasmPaths, d = typeof o == "string" ? o : void 0, w = o?.mjs, c = w?.href ?? w, l = o?.wasm, m = l?.href ?? l, h = r.wasmBinary, [g, y] = await po(c, d, a > 1, !!h || !!m), T = !1, S = [];
		if (t > 0 && S.push(new Promise((U) => {
			setTimeout(() => {
				T = !0, U();
			}, t);
		})), S.push(new Promise((U, $) => {
			let v = { numThreads: a };
			if (h) v.wasmBinary = h, v.locateFile = (O) => O;
			else if (m || d) v.locateFile = (O) => m ?? d + O;
			else if (c && c.indexOf("blob:") !== 0) v.locateFile = (O) => new URL(O, c).href;
			else if (g) {
				let O = fo();
				O && (v.locateFile = (R) => O + R);
			}
			y(v).then((O) => {
				Bt = !1, hr = !0, mr = O, U(), g && URL.revokeObjectURL(g);
			}, (O) => {
				Bt = !1, mo = !0, $(O);
			});
		})), await Promise.race(S), T) throw new Error(`WebAssembly backend initializing failed due to timeout: ${t}ms`);
	}, k = () => {
		if (hr && mr) return mr;
		throw new Error("WebAssembly is not initialized yet.");
	};
});
var ie, nt, W, _t = M(() => {
	"use strict";
	Ue();
	ie = (r, t) => {
		let a = k(), u = a.lengthBytesUTF8(r) + 1, o = a._malloc(u);
		return a.stringToUTF8(r, o, u), t.push(o), o;
	}, nt = (r, t, a, u) => {
		if (typeof r == "object" && r !== null) {
			if (a.has(r)) throw new Error("Circular reference in options");
			a.add(r);
		}
		Object.entries(r).forEach(([o, d]) => {
			let w = t ? t + o : o;
			if (typeof d == "object") nt(d, w + ".", a, u);
			else if (typeof d == "string" || typeof d == "number") u(w, d.toString());
			else if (typeof d == "boolean") u(w, d ? "1" : "0");
			else throw new Error(`Can't handle extra config type: ${typeof d}`);
		});
	}, W = (r) => {
		let t = k(), a = t.stackSave();
		try {
			let u = t.PTR_SIZE, o = t.stackAlloc(2 * u);
			t._OrtGetLastError(o, o + u);
			let d = Number(t.getValue(o, u === 4 ? "i32" : "i64")), w = t.getValue(o + u, "*"), c = w ? t.UTF8ToString(w) : "";
			throw new Error(`${r} ERROR_CODE: ${d}, ERROR_MESSAGE: ${c}`);
		} finally {
			t.stackRestore(a);
		}
	};
});
var ho, wo = M(() => {
	"use strict";
	Ue();
	_t();
	ho = (r, t) => {
		let a = k(), u = 0, o = [], d = r || {};
		try {
			if (r?.logSeverityLevel === void 0) d.logSeverityLevel = 2;
			else if (typeof r.logSeverityLevel != "number" || !Number.isInteger(r.logSeverityLevel) || r.logSeverityLevel < 0 || r.logSeverityLevel > 4) throw new Error(`log severity level is not valid: ${r.logSeverityLevel}`);
			if (r?.logVerbosityLevel === void 0) d.logVerbosityLevel = 0;
			else if (typeof r.logVerbosityLevel != "number" || !Number.isInteger(r.logVerbosityLevel)) throw new Error(`log verbosity level is not valid: ${r.logVerbosityLevel}`);
			r?.terminate === void 0 && (d.terminate = !1);
			let w = 0;
			r?.tag !== void 0 && (w = ie(r.tag, o)), u = a._OrtCreateRunOptions(d.logSeverityLevel, d.logVerbosityLevel, !!d.terminate, w), u === 0 && W("Can't create run options."), r?.extra !== void 0 && nt(r.extra, "", new WeakSet(), (c, l) => {
				let m = ie(c, o), h = ie(l, o);
				a._OrtAddRunConfigEntry(u, m, h) !== 0 && W(`Can't set a run config entry: ${c} - ${l}.`);
			});
			for (let c of t) a._OrtRunOptionsAddActiveLoraAdapter(u, c) !== 0 && W("Can't add an active LoRA adapter.");
			return [u, o];
		} catch (w) {
			throw u !== 0 && a._OrtReleaseRunOptions(u), o.forEach((c) => a._free(c)), w;
		}
	};
});
var Ps, xs, Us, Ge, Cs, bo, yo = M(() => {
	"use strict";
	Ue();
	_t();
	Ps = (r) => {
		switch (r) {
			case "disabled": return 0;
			case "basic": return 1;
			case "extended": return 2;
			case "layout": return 3;
			case "all": return 99;
			default: throw new Error(`unsupported graph optimization level: ${r}`);
		}
	}, xs = (r) => {
		switch (r) {
			case "sequential": return 0;
			case "parallel": return 1;
			default: throw new Error(`unsupported execution mode: ${r}`);
		}
	}, Us = (r) => {
		r.extra || (r.extra = {}), r.extra.session || (r.extra.session = {});
		let t = r.extra.session;
		t.use_ort_model_bytes_directly || (t.use_ort_model_bytes_directly = "1"), r.executionProviders && r.executionProviders.some((a) => (typeof a == "string" ? a : a.name) === "webgpu") && (r.enableMemPattern = !1);
	}, Ge = (r, t, a, u) => {
		let o = ie(t, u), d = ie(a, u);
		k()._OrtAddSessionConfigEntry(r, o, d) !== 0 && W(`Can't set a session config entry: ${t} - ${a}.`);
	}, Cs = async (r, t, a) => {
		let u = t.executionProviders;
		for (let o of u) {
			let d = typeof o == "string" ? o : o.name, w = [];
			switch (d) {
				case "webnn":
					if (d = "WEBNN", Ge(r, "session.disable_quant_qdq", "1", a), Ge(r, "session.disable_qdq_constant_folding", "1", a), typeof o != "string") {
						let T = o?.deviceType;
						T && Ge(r, "deviceType", T, a);
					}
					break;
				case "webgpu":
					if (d = "JS", typeof o != "string") {
						let y = o;
						if (y?.preferredLayout) {
							if (y.preferredLayout !== "NCHW" && y.preferredLayout !== "NHWC") throw new Error(`preferredLayout must be either 'NCHW' or 'NHWC': ${y.preferredLayout}`);
							Ge(r, "preferredLayout", y.preferredLayout, a);
						}
					}
					break;
				case "wasm":
				case "cpu": continue;
				default: throw new Error(`not supported execution provider: ${d}`);
			}
			let l = w.length, m = 0, h = 0;
			if (l > 0) {
				m = k()._malloc(l * k().PTR_SIZE), a.push(m), h = k()._malloc(l * k().PTR_SIZE), a.push(h);
				for (let y = 0; y < l; y++) k().setValue(m + y * k().PTR_SIZE, w[y][0], "*"), k().setValue(h + y * k().PTR_SIZE, w[y][1], "*");
			}
			let g;
			{
				let y = ie(d, a);
				g = await k()._OrtAppendExecutionProvider(r, y, m, h, l);
			}
			g !== 0 && W(`Can't append execution provider: ${d}.`);
		}
	}, bo = async (r) => {
		let t = k(), a = 0, u = [], o = r || {};
		Us(o);
		try {
			let d = Ps(o.graphOptimizationLevel ?? "all"), w = xs(o.executionMode ?? "sequential"), c = typeof o.logId == "string" ? ie(o.logId, u) : 0, l = o.logSeverityLevel ?? 2;
			if (!Number.isInteger(l) || l < 0 || l > 4) throw new Error(`log severity level is not valid: ${l}`);
			let m = o.logVerbosityLevel ?? 0;
			if (!Number.isInteger(m) || m < 0 || m > 4) throw new Error(`log verbosity level is not valid: ${m}`);
			let h = typeof o.optimizedModelFilePath == "string" ? ie(o.optimizedModelFilePath, u) : 0;
			if (a = t._OrtCreateSessionOptions(d, !!o.enableCpuMemArena, !!o.enableMemPattern, w, !!o.enableProfiling, 0, c, l, m, h), a === 0 && W("Can't create session options."), o.executionProviders && await Cs(a, o, u), o.enableGraphCapture !== void 0) {
				if (typeof o.enableGraphCapture != "boolean") throw new Error(`enableGraphCapture must be a boolean value: ${o.enableGraphCapture}`);
				Ge(a, "enableGraphCapture", o.enableGraphCapture.toString(), u);
			}
			if (o.freeDimensionOverrides) for (let [g, y] of Object.entries(o.freeDimensionOverrides)) {
				if (typeof g != "string") throw new Error(`free dimension override name must be a string: ${g}`);
				if (typeof y != "number" || !Number.isInteger(y) || y < 0) throw new Error(`free dimension override value must be a non-negative integer: ${y}`);
				let T = ie(g, u);
				t._OrtAddFreeDimensionOverride(a, T, y) !== 0 && W(`Can't set a free dimension override: ${g} - ${y}.`);
			}
			return o.extra !== void 0 && nt(o.extra, "", new WeakSet(), (g, y) => {
				Ge(a, g, y, u);
			}), [a, u];
		} catch (d) {
			throw a !== 0 && t._OrtReleaseSessionOptions(a) !== 0 && W("Can't release session options."), u.forEach((w) => t._free(w)), d;
		}
	};
});
var $e, Dt, He, go, Eo, Pt, xt, To, wr = M(() => {
	"use strict";
	$e = (r) => {
		switch (r) {
			case "int8": return 3;
			case "uint8": return 2;
			case "bool": return 9;
			case "int16": return 5;
			case "uint16": return 4;
			case "int32": return 6;
			case "uint32": return 12;
			case "float16": return 10;
			case "float32": return 1;
			case "float64": return 11;
			case "string": return 8;
			case "int64": return 7;
			case "uint64": return 13;
			case "int4": return 22;
			case "uint4": return 21;
			default: throw new Error(`unsupported data type: ${r}`);
		}
	}, Dt = (r) => {
		switch (r) {
			case 3: return "int8";
			case 2: return "uint8";
			case 9: return "bool";
			case 5: return "int16";
			case 4: return "uint16";
			case 6: return "int32";
			case 12: return "uint32";
			case 10: return "float16";
			case 1: return "float32";
			case 11: return "float64";
			case 8: return "string";
			case 7: return "int64";
			case 13: return "uint64";
			case 22: return "int4";
			case 21: return "uint4";
			default: throw new Error(`unsupported data type: ${r}`);
		}
	}, He = (r, t) => {
		let a = [
			-1,
			4,
			1,
			1,
			2,
			2,
			4,
			8,
			-1,
			1,
			2,
			8,
			4,
			8,
			-1,
			-1,
			-1,
			-1,
			-1,
			-1,
			-1,
			.5,
			.5
		][r], u = typeof t == "number" ? t : t.reduce((o, d) => o * d, 1);
		return a > 0 ? Math.ceil(u * a) : void 0;
	}, go = (r) => {
		switch (r) {
			case "float16": return typeof Float16Array < "u" ? Float16Array : Uint16Array;
			case "float32": return Float32Array;
			case "uint8": return Uint8Array;
			case "int8": return Int8Array;
			case "uint16": return Uint16Array;
			case "int16": return Int16Array;
			case "int32": return Int32Array;
			case "bool": return Uint8Array;
			case "float64": return Float64Array;
			case "uint32": return Uint32Array;
			case "int64": return BigInt64Array;
			case "uint64": return BigUint64Array;
			default: throw new Error(`unsupported type: ${r}`);
		}
	}, Eo = (r) => {
		switch (r) {
			case "verbose": return 0;
			case "info": return 1;
			case "warning": return 2;
			case "error": return 3;
			case "fatal": return 4;
			default: throw new Error(`unsupported logging level: ${r}`);
		}
	}, Pt = (r) => r === "float32" || r === "float16" || r === "int32" || r === "int64" || r === "uint32" || r === "uint8" || r === "bool" || r === "uint4" || r === "int4", xt = (r) => r === "float32" || r === "float16" || r === "int32" || r === "int64" || r === "uint32" || r === "uint64" || r === "int8" || r === "uint8" || r === "bool" || r === "uint4" || r === "int4", To = (r) => {
		switch (r) {
			case "none": return 0;
			case "cpu": return 1;
			case "cpu-pinned": return 2;
			case "texture": return 3;
			case "gpu-buffer": return 4;
			case "ml-tensor": return 5;
			default: throw new Error(`unsupported data location: ${r}`);
		}
	};
});
var Me, Ut = M(() => {
	"use strict";
	yt();
	Me = async (r) => {
		if (typeof r == "string") {
			let t = await fetch(r);
			if (!t.ok) throw new Error(`failed to load external data file: ${r}`);
			let a = t.headers.get("Content-Length"), u = a ? parseInt(a, 10) : 0;
			if (u < 0x40000000) return new Uint8Array(await t.arrayBuffer());
			{
				if (!t.body) throw new Error(`failed to load external data file: ${r}, no response body.`);
				let o = t.body.getReader(), d;
				try {
					d = new ArrayBuffer(u);
				} catch (c) {
					if (c instanceof RangeError) {
						let l = Math.ceil(u / 65536);
						d = new WebAssembly.Memory({
							initial: l,
							maximum: l
						}).buffer;
					} else throw c;
				}
				let w = 0;
				for (;;) {
					let { done: c, value: l } = await o.read();
					if (c) break;
					let m = l.byteLength;
					new Uint8Array(d, w, m).set(l), w += m;
				}
				return new Uint8Array(d, 0, u);
			}
		} else return r instanceof Blob ? new Uint8Array(await r.arrayBuffer()) : r instanceof Uint8Array ? r : new Uint8Array(r);
	};
});
var Ms, Tt, St, je, Rs, So, rt, vt, At, Ct, Ns, ze, Ao, Oo, vo, Ot, It, Lt, dr = M(() => {
	"use strict";
	Te();
	wo();
	yo();
	wr();
	Ue();
	_t();
	Ut();
	Ms = (r, t) => {
		k()._OrtInit(r, t) !== 0 && W("Can't initialize onnxruntime.");
	}, Tt = async (r) => {
		Ms(r.wasm.numThreads, Eo(r.logLevel));
	}, St = async (r, t) => {
		k().asyncInit?.();
		let a = r.webgpu.adapter;
		if (t === "webgpu") {
			if (typeof navigator > "u" || !navigator.gpu) throw new Error("WebGPU is not supported in current environment");
			if (a) {
				if (typeof a.limits != "object" || typeof a.features != "object" || typeof a.requestDevice != "function") throw new Error("Invalid GPU adapter set in `env.webgpu.adapter`. It must be a GPUAdapter object.");
			} else {
				let u = r.webgpu.powerPreference;
				if (u !== void 0 && u !== "low-power" && u !== "high-performance") throw new Error(`Invalid powerPreference setting: "${u}"`);
				let o = r.webgpu.forceFallbackAdapter;
				if (o !== void 0 && typeof o != "boolean") throw new Error(`Invalid forceFallbackAdapter setting: "${o}"`);
				if (a = await navigator.gpu.requestAdapter({
					powerPreference: u,
					forceFallbackAdapter: o
				}), !a) throw new Error("Failed to get GPU adapter. You may need to enable flag \"--enable-unsafe-webgpu\" if you are using Chrome.");
			}
		}
		if (t === "webnn" && (typeof navigator > "u" || !navigator.ml)) throw new Error("WebNN is not supported in current environment");
	}, je = new Map(), Rs = (r) => {
		let t = k(), a = t.stackSave();
		try {
			let u = t.PTR_SIZE, o = t.stackAlloc(2 * u);
			t._OrtGetInputOutputCount(r, o, o + u) !== 0 && W("Can't get session input/output count.");
			let w = u === 4 ? "i32" : "i64";
			return [Number(t.getValue(o, w)), Number(t.getValue(o + u, w))];
		} finally {
			t.stackRestore(a);
		}
	}, So = (r, t) => {
		let a = k(), u = a.stackSave(), o = 0;
		try {
			let d = a.PTR_SIZE, w = a.stackAlloc(2 * d);
			a._OrtGetInputOutputMetadata(r, t, w, w + d) !== 0 && W("Can't get session input/output metadata.");
			let l = Number(a.getValue(w, "*"));
			o = Number(a.getValue(w + d, "*"));
			let m = a.HEAP32[o / 4];
			if (m === 0) return [l, 0];
			let h = a.HEAPU32[o / 4 + 1], g = [];
			for (let y = 0; y < h; y++) {
				let T = Number(a.getValue(o + 8 + y * d, "*"));
				g.push(T !== 0 ? a.UTF8ToString(T) : Number(a.getValue(o + 8 + (y + h) * d, "*")));
			}
			return [
				l,
				m,
				g
			];
		} finally {
			a.stackRestore(u), o !== 0 && a._OrtFree(o);
		}
	}, rt = (r) => {
		let t = k(), a = t._malloc(r.byteLength);
		if (a === 0) throw new Error(`Can't create a session. failed to allocate a buffer of size ${r.byteLength}.`);
		return t.HEAPU8.set(r, a), [a, r.byteLength];
	}, vt = async (r, t) => {
		let a, u, o = k();
		Array.isArray(r) ? [a, u] = r : r.buffer === o.HEAPU8.buffer ? [a, u] = [r.byteOffset, r.byteLength] : [a, u] = rt(r);
		let d = 0, w = 0, l = [], m = [], h = [];
		try {
			if ([w, l] = await bo(t), t?.externalData && o.mountExternalData) {
				let C = [];
				for (let G of t.externalData) {
					let b = typeof G == "string" ? G : G.path, Q = typeof G == "string" ? G : G.data;
					C.push(Me(Q).then((H) => {
						o.mountExternalData(b, H);
					}));
				}
				await Promise.all(C);
			}
			for (let C of t?.executionProviders ?? []) if ((typeof C == "string" ? C : C.name) === "webnn") {
				if (o.shouldTransferToMLTensor = !1, typeof C != "string") {
					let b = C, Q = b?.context, H = b?.gpuDevice, ue = b?.deviceType, he = b?.powerPreference;
					Q ? o.currentContext = Q : H ? o.currentContext = await o.webnnCreateMLContext(H) : o.currentContext = await o.webnnCreateMLContext({
						deviceType: ue,
						powerPreference: he
					});
				} else o.currentContext = await o.webnnCreateMLContext();
				break;
			}
			d = await o._OrtCreateSession(a, u, w), o.webgpuOnCreateSession?.(d), d === 0 && W("Can't create a session."), o.jsepOnCreateSession?.(), o.currentContext && (o.webnnRegisterMLContext(d, o.currentContext), o.currentContext = void 0, o.shouldTransferToMLTensor = !0);
			let [g, y] = Rs(d), T = !!t?.enableGraphCapture, S = [], U = [], $ = [], v = [];
			for (let C = 0; C < g; C++) {
				let [G, b, Q] = So(d, C);
				G === 0 && W("Can't get an input name."), m.push(G);
				let H = o.UTF8ToString(G);
				S.push(H), $.push(b === 0 ? {
					name: H,
					isTensor: !1
				} : {
					name: H,
					isTensor: !0,
					type: Dt(b),
					shape: Q
				});
			}
			for (let C = 0; C < y; C++) {
				let [G, b, Q] = So(d, C + g);
				G === 0 && W("Can't get an output name."), h.push(G);
				let H = o.UTF8ToString(G);
				U.push(H), v.push(b === 0 ? {
					name: H,
					isTensor: !1
				} : {
					name: H,
					isTensor: !0,
					type: Dt(b),
					shape: Q
				});
			}
			return je.set(d, [
				d,
				m,
				h,
				null,
				T,
				!1
			]), [
				d,
				S,
				U,
				$,
				v
			];
		} catch (g) {
			throw m.forEach((y) => o._OrtFree(y)), h.forEach((y) => o._OrtFree(y)), d !== 0 && o._OrtReleaseSession(d) !== 0 && W("Can't release session."), g;
		} finally {
			o._free(a), w !== 0 && o._OrtReleaseSessionOptions(w) !== 0 && W("Can't release session options."), l.forEach((g) => o._free(g)), o.unmountExternalData?.();
		}
	}, At = (r) => {
		let t = k(), a = je.get(r);
		if (!a) throw new Error(`cannot release session. invalid session id: ${r}`);
		let [u, o, d, w, c] = a;
		w && (c && t._OrtClearBoundOutputs(w.handle) !== 0 && W("Can't clear bound outputs."), t._OrtReleaseBinding(w.handle) !== 0 && W("Can't release IO binding.")), t.jsepOnReleaseSession?.(r), t.webnnOnReleaseSession?.(r), t.webgpuOnReleaseSession?.(r), o.forEach((l) => t._OrtFree(l)), d.forEach((l) => t._OrtFree(l)), t._OrtReleaseSession(u) !== 0 && W("Can't release session."), je.delete(r);
	}, Ct = new Map(), Ns = 1, ze = new Map(), Ao = (r) => {
		let t = k(), a = t._malloc(r.byteLength);
		if (a === 0) throw new Error(`Can't create a LoRA adapter. failed to allocate a buffer of size ${r.byteLength}.`);
		try {
			t.HEAPU8.set(r, a);
			let u = t._OrtCreateLoraAdapter(a, r.byteLength);
			u === 0 && W("Can't create a LoRA adapter.");
			let o = Ns++;
			return Ct.set(o, u), o;
		} finally {
			t._free(a);
		}
	}, Oo = (r) => {
		let t = k(), a = Ct.get(r);
		if (a === void 0) throw new Error(`cannot release LoRA adapter. invalid adapter id: ${r}`);
		if (ze.has(r)) throw new Error(`cannot release LoRA adapter. the adapter is used by a run in progress. adapter id: ${r}`);
		t._OrtReleaseLoraAdapter(a) !== 0 && W("Can't release LoRA adapter."), Ct.delete(r);
	}, vo = async (r, t, a, u, o, d, w = !1) => {
		if (!r) {
			t.push(0);
			return;
		}
		let c = k(), l = c.PTR_SIZE, m = r[0], h = r[1], g = r[3], y = g, T, S;
		if (m === "string" && (g === "gpu-buffer" || g === "ml-tensor")) throw new Error("String tensor is not supported on GPU.");
		if (w && g !== "gpu-buffer") throw new Error(`External buffer must be provided for input/output index ${d} when enableGraphCapture is true.`);
		if (g === "gpu-buffer") {
			let v = r[2].gpuBuffer;
			S = He($e(m), h);
			{
				let O = c.jsepRegisterBuffer;
				if (!O) throw new Error("Tensor location \"gpu-buffer\" is not supported without using WebGPU.");
				T = O(u, d, v, S);
			}
		} else if (g === "ml-tensor") {
			let v = r[2].mlTensor;
			S = He($e(m), h);
			let O = c.webnnRegisterMLTensor;
			if (!O) throw new Error("Tensor location \"ml-tensor\" is not supported without using WebNN.");
			T = O(u, v, $e(m), h);
		} else {
			let v = r[2];
			if (Array.isArray(v)) {
				S = l * v.length, T = c._malloc(S), a.push(T);
				for (let O = 0; O < v.length; O++) {
					if (typeof v[O] != "string") throw new TypeError(`tensor data at index ${O} is not a string`);
					c.setValue(T + O * l, ie(v[O], a), "*");
				}
			} else {
				let O = c.webnnIsGraphInput, R = c.webnnIsGraphOutput;
				if (m !== "string" && O && R) {
					let C = c.UTF8ToString(o);
					if (O(u, C) || R(u, C)) {
						let G = $e(m);
						S = He(G, h), y = "ml-tensor";
						let b = c.webnnCreateTemporaryTensor, Q = c.webnnUploadTensor;
						if (!b || !Q) throw new Error("Tensor location \"ml-tensor\" is not supported without using WebNN.");
						let H = await b(u, G, h);
						Q(H, new Uint8Array(v.buffer, v.byteOffset, v.byteLength)), T = H;
					} else S = v.byteLength, T = c._malloc(S), a.push(T), c.HEAPU8.set(new Uint8Array(v.buffer, v.byteOffset, S), T);
				} else S = v.byteLength, T = c._malloc(S), a.push(T), c.HEAPU8.set(new Uint8Array(v.buffer, v.byteOffset, S), T);
			}
		}
		let U = c.stackSave(), $ = c.stackAlloc(4 * h.length);
		try {
			h.forEach((O, R) => c.setValue($ + R * l, O, l === 4 ? "i32" : "i64"));
			let v = c._OrtCreateTensor($e(m), T, S, $, h.length, To(y));
			v === 0 && W(`Can't create tensor for input/output. session=${u}, index=${d}.`), t.push(v);
		} finally {
			c.stackRestore(U);
		}
	}, Ot = async (r, t, a, u, o, d, w = []) => {
		let c = k(), l = c.PTR_SIZE, m = je.get(r);
		if (!m) throw new Error(`cannot run inference. invalid session id: ${r}`);
		let h = m[0], g = m[1], y = m[2], T = m[3], S = m[4];
		m[5];
		let $ = [];
		if (w.length > 0) {
			if (T) throw new Error("LoRA adapters are not supported for a session that uses IO binding, e.g. when an output is preferred to be on GPU, or when the WebNN execution provider produces an output.");
			for (let z of w) {
				let j = Ct.get(z);
				if (j === void 0) throw new Error(`cannot run inference. invalid LoRA adapter id: ${z}`);
				$.push(j);
			}
		}
		let v = t.length, O = u.length, R = 0, C = [], G = [], b = [], Q = [], H = [], ue = c.stackSave(), he = c.stackAlloc(v * l), I = c.stackAlloc(v * l), J = c.stackAlloc(O * l), Re = c.stackAlloc(O * l);
		try {
			for (let L of w) ze.set(L, (ze.get(L) ?? 0) + 1);
			[R, C] = ho(d, $), De("wasm prepareInputOutputTensor");
			for (let L = 0; L < v; L++) await vo(a[L], G, Q, r, g[t[L]], t[L], S);
			for (let L = 0; L < O; L++) await vo(o[L], b, Q, r, y[u[L]], v + u[L], S);
			Pe("wasm prepareInputOutputTensor");
			for (let L = 0; L < v; L++) c.setValue(he + L * l, G[L], "*"), c.setValue(I + L * l, g[t[L]], "*");
			for (let L = 0; L < O; L++) c.setValue(J + L * l, b[L], "*"), c.setValue(Re + L * l, y[u[L]], "*");
			c.jsepOnRunStart?.(h), c.webnnOnRunStart?.(h);
			let z;
			z = await c._OrtRun(h, I, he, v, Re, O, J, R), z !== 0 && W("failed to call OrtRun().");
			let j = [], Ne = [];
			De("wasm ProcessOutputTensor");
			for (let L = 0; L < O; L++) {
				let ne = Number(c.getValue(J + L * l, "*"));
				if (ne === b[L] || H.includes(b[L])) {
					j.push(o[L]), ne !== b[L] && c._OrtReleaseTensor(ne) !== 0 && W("Can't release tensor.");
					continue;
				}
				let Je = c.stackSave(), oe = c.stackAlloc(4 * l), we = !1, q, X = 0;
				try {
					c._OrtGetTensorData(ne, oe, oe + l, oe + 2 * l, oe + 3 * l) !== 0 && W(`Can't access output tensor data on index ${L}.`);
					let Fe = l === 4 ? "i32" : "i64", be = Number(c.getValue(oe, Fe));
					X = c.getValue(oe + l, "*");
					let ve = c.getValue(oe + l * 2, "*"), at = Number(c.getValue(oe + l * 3, Fe)), ae = [];
					for (let Z = 0; Z < at; Z++) ae.push(Number(c.getValue(ve + Z * l, Fe)));
					c._OrtFree(ve) !== 0 && W("Can't free memory for tensor dims.");
					let F = ae.reduce((Z, V) => Z * V, 1);
					q = Dt(be);
					let ye = T?.outputPreferredLocations[u[L]];
					if (q === "string") {
						if (ye === "gpu-buffer" || ye === "ml-tensor") throw new Error("String tensor is not supported on GPU.");
						let Z = [];
						for (let V = 0; V < F; V++) {
							let ee = c.getValue(X + V * l, "*"), me = c.getValue(X + (V + 1) * l, "*"), Ze = V === F - 1 ? void 0 : me - ee;
							Z.push(c.UTF8ToString(ee, Ze));
						}
						j.push([
							q,
							ae,
							Z,
							"cpu"
						]);
					} else if (ye === "gpu-buffer" && F > 0) {
						let Z = c.jsepGetBuffer;
						if (!Z) throw new Error("preferredLocation \"gpu-buffer\" is not supported without using WebGPU.");
						let V = Z(X), ee = He(be, F);
						if (ee === void 0 || !Pt(q)) throw new Error(`Unsupported data type: ${q}`);
						we = !0, j.push([
							q,
							ae,
							{
								gpuBuffer: V,
								download: c.jsepCreateDownloader(V, ee, q),
								dispose: () => {
									c._OrtReleaseTensor(ne) !== 0 && W("Can't release tensor.");
								}
							},
							"gpu-buffer"
						]);
					} else if (ye === "ml-tensor" && F > 0) {
						let Z = c.webnnEnsureTensor, V = c.webnnIsGraphInputOutputTypeSupported;
						if (!Z || !V) throw new Error("preferredLocation \"ml-tensor\" is not supported without using WebNN.");
						if (He(be, F) === void 0 || !xt(q)) throw new Error(`Unsupported data type: ${q}`);
						if (!V(r, q, !1)) throw new Error(`preferredLocation "ml-tensor" for ${q} output is not supported by current WebNN Context.`);
						let me = await Z(r, X, be, ae, !1);
						we = !0, j.push([
							q,
							ae,
							{
								mlTensor: me,
								download: c.webnnCreateMLTensorDownloader(X, q),
								dispose: () => {
									c.webnnReleaseTensorId(X), c._OrtReleaseTensor(ne);
								}
							},
							"ml-tensor"
						]);
					} else if (ye === "ml-tensor-cpu-output" && F > 0) {
						let Z = c.webnnCreateMLTensorDownloader(X, q)(), V = j.length;
						we = !0, Ne.push((async () => {
							let ee = [V, await Z];
							return c.webnnReleaseTensorId(X), c._OrtReleaseTensor(ne), ee;
						})()), j.push([
							q,
							ae,
							[],
							"cpu"
						]);
					} else {
						let V = new (go(q))(F);
						new Uint8Array(V.buffer, V.byteOffset, V.byteLength).set(c.HEAPU8.subarray(X, X + V.byteLength)), j.push([
							q,
							ae,
							V,
							"cpu"
						]);
					}
				} finally {
					c.stackRestore(Je), q === "string" && X && c._free(X), we || c._OrtReleaseTensor(ne);
				}
			}
			T && !S && (c._OrtClearBoundOutputs(T.handle) !== 0 && W("Can't clear bound outputs."), je.set(r, [
				h,
				g,
				y,
				T,
				S,
				!1
			]));
			for (let [L, ne] of await Promise.all(Ne)) j[L][2] = ne;
			return Pe("wasm ProcessOutputTensor"), j;
		} finally {
			c.webnnOnRunEnd?.(h), c.stackRestore(ue), G.forEach((z) => c._OrtReleaseTensor(z)), b.forEach((z) => c._OrtReleaseTensor(z)), Q.forEach((z) => c._free(z)), R !== 0 && c._OrtReleaseRunOptions(R), C.forEach((z) => c._free(z));
			for (let z of w) {
				let j = ze.get(z) - 1;
				j === 0 ? ze.delete(z) : ze.set(z, j);
			}
		}
	}, It = (r) => {
		let t = k(), a = je.get(r);
		if (!a) throw new Error("invalid session id");
		let u = a[0], o = t._OrtEndProfiling(u);
		o === 0 && W("Can't get an profile file name."), t._OrtFree(o);
	}, Lt = (r) => {
		let t = [];
		for (let a of r) {
			let u = a[2];
			!Array.isArray(u) && "buffer" in u && t.push(u.buffer);
		}
		return t;
	};
});
var Se, fe, ot, Rt, Nt, Mt, br, yr, Ve, Ye, ks, Io, Lo, Bo, _o, Do, Po, xo, Uo, Co, Ft = M(() => {
	"use strict";
	Te();
	dr();
	Ue();
	gt();
	Ut();
	Se = () => !!Y.wasm.proxy && typeof document < "u", ot = !1, Rt = !1, Nt = !1, yr = new Map(), Ve = (r, t) => {
		let a = yr.get(r);
		a ? a.push(t) : yr.set(r, [t]);
	}, Ye = () => {
		if (ot || !Rt || Nt || !fe) throw new Error("worker not ready");
	}, ks = (r) => {
		switch (r.data.type) {
			case "init-wasm":
				ot = !1, r.data.err ? (Nt = !0, br[1](r.data.err)) : (Rt = !0, br[0]()), Mt && (URL.revokeObjectURL(Mt), Mt = void 0);
				break;
			case "init-ep":
			case "copy-from":
			case "create":
			case "release":
			case "run":
			case "end-profiling": {
				let t = yr.get(r.data.type);
				r.data.err ? t.shift()[1](r.data.err) : t.shift()[0](r.data.out);
				break;
			}
		}
	}, Io = async () => {
		if (!Rt) {
			if (ot) throw new Error("multiple calls to 'initWasm()' detected.");
			if (Nt) throw new Error("previous call to 'initWasm()' failed.");
			if (ot = !0, Se()) return new Promise((r, t) => {
				fe?.terminate(), lo().then(([a, u]) => {
					try {
						fe = u, fe.onerror = (d) => t(d), fe.onmessage = ks, br = [r, t];
						let o = {
							type: "init-wasm",
							in: Y
						};
						!o.in.wasm.wasmPaths && (a || pr) && (o.in.wasm.wasmPaths = { wasm: new URL("ort-wasm-simd-threaded.wasm", import.meta.url).href }), fe.postMessage(o), Mt = a;
					} catch (o) {
						t(o);
					}
				}, t);
			});
			try {
				await Et(Y.wasm), await Tt(Y), Rt = !0;
			} catch (r) {
				throw Nt = !0, r;
			} finally {
				ot = !1;
			}
		}
	}, Lo = async (r) => {
		if (Se()) return Ye(), new Promise((t, a) => {
			Ve("init-ep", [t, a]);
			let u = {
				type: "init-ep",
				in: {
					epName: r,
					env: Y
				}
			};
			fe.postMessage(u);
		});
		await St(Y, r);
	}, Bo = async (r) => Se() ? (Ye(), new Promise((t, a) => {
		Ve("copy-from", [t, a]);
		let u = {
			type: "copy-from",
			in: { buffer: r }
		};
		fe.postMessage(u, [r.buffer]);
	})) : rt(r), _o = async (r, t) => {
		if (Se()) {
			if (t?.preferredOutputLocation) throw new Error("session option \"preferredOutputLocation\" is not supported for proxy.");
			return Ye(), new Promise((a, u) => {
				Ve("create", [a, u]);
				let o = {
					type: "create",
					in: {
						model: r,
						options: { ...t }
					}
				}, d = [];
				r instanceof Uint8Array && d.push(r.buffer), fe.postMessage(o, d);
			});
		} else return vt(r, t);
	}, Do = async (r) => {
		if (Se()) return Ye(), new Promise((t, a) => {
			Ve("release", [t, a]);
			let u = {
				type: "release",
				in: r
			};
			fe.postMessage(u);
		});
		At(r);
	}, Po = async (r) => {
		if (Se()) throw new Error("LoRA adapter is not supported for proxy.");
		let t = typeof r == "string" ? await Me(r) : r;
		return Ao(t);
	}, xo = async (r) => {
		if (Se()) throw new Error("LoRA adapter is not supported for proxy.");
		Oo(r);
	}, Uo = async (r, t, a, u, o, d, w) => {
		if (Se()) {
			if (w.length > 0) throw new Error("LoRA adapter is not supported for proxy.");
			if (a.some((c) => c[3] !== "cpu")) throw new Error("input tensor on GPU is not supported for proxy.");
			if (o.some((c) => c)) throw new Error("pre-allocated output tensor is not supported for proxy.");
			return Ye(), new Promise((c, l) => {
				Ve("run", [c, l]);
				let m = a, h = {
					type: "run",
					in: {
						sessionId: r,
						inputIndices: t,
						inputs: m,
						outputIndices: u,
						options: d
					}
				};
				fe.postMessage(h, Lt(m));
			});
		} else return Ot(r, t, a, u, o, d, w);
	}, Co = async (r) => {
		if (Se()) return Ye(), new Promise((t, a) => {
			Ve("end-profiling", [t, a]);
			let u = {
				type: "end-profiling",
				in: r
			};
			fe.postMessage(u);
		});
		It(r);
	};
});
var qe, gr = M(() => {
	"use strict";
	Te();
	Ft();
	qe = class {
		async loadAdapter(t) {
			de(), this.adapterId = await Po(t), le();
		}
		async dispose() {
			return xo(this.adapterId);
		}
	};
});
var Mo, Ws, kt, Ro = M(() => {
	"use strict";
	Te();
	gr();
	Ft();
	wr();
	yt();
	Ut();
	Mo = (r, t) => {
		switch (r.location) {
			case "cpu": return [
				r.type,
				r.dims,
				r.data,
				"cpu"
			];
			case "gpu-buffer": return [
				r.type,
				r.dims,
				{ gpuBuffer: r.gpuBuffer },
				"gpu-buffer"
			];
			case "ml-tensor": return [
				r.type,
				r.dims,
				{ mlTensor: r.mlTensor },
				"ml-tensor"
			];
			default: throw new Error(`invalid data location: ${r.location} for ${t()}`);
		}
	}, Ws = (r) => {
		switch (r[3]) {
			case "cpu": return new pe(r[0], r[2], r[1]);
			case "gpu-buffer": {
				let t = r[0];
				if (!Pt(t)) throw new Error(`not supported data type: ${t} for deserializing GPU tensor`);
				let { gpuBuffer: a, download: u, dispose: o } = r[2];
				return pe.fromGpuBuffer(a, {
					dataType: t,
					dims: r[1],
					download: u,
					dispose: o
				});
			}
			case "ml-tensor": {
				let t = r[0];
				if (!xt(t)) throw new Error(`not supported data type: ${t} for deserializing MLTensor tensor`);
				let { mlTensor: a, download: u, dispose: o } = r[2];
				return pe.fromMLTensor(a, {
					dataType: t,
					dims: r[1],
					download: u,
					dispose: o
				});
			}
			default: throw new Error(`invalid data location: ${r[3]}`);
		}
	}, kt = class {
		async fetchModelAndCopyToWasmMemory(t) {
			return Bo(await Me(t));
		}
		async loadModel(t, a) {
			de();
			let u;
			typeof t == "string" ? u = await this.fetchModelAndCopyToWasmMemory(t) : u = t, [this.sessionId, this.inputNames, this.outputNames, this.inputMetadata, this.outputMetadata] = await _o(u, a), le();
		}
		async dispose() {
			return Do(this.sessionId);
		}
		async run(t, a, u, o = []) {
			de();
			let d = o.map((S) => {
				if (!(S instanceof qe)) throw new Error("LoRA adapter was not created by the WebAssembly backend.");
				return S.adapterId;
			}), w = [], c = [];
			Object.entries(t).forEach((S) => {
				let U = S[0], $ = S[1], v = this.inputNames.indexOf(U);
				if (v === -1) throw new Error(`invalid input '${U}'`);
				w.push($), c.push(v);
			});
			let l = [], m = [];
			Object.entries(a).forEach((S) => {
				let U = S[0], $ = S[1], v = this.outputNames.indexOf(U);
				if (v === -1) throw new Error(`invalid output '${U}'`);
				l.push($), m.push(v);
			});
			let h = w.map((S, U) => Mo(S, () => `input "${this.inputNames[c[U]]}"`)), g = l.map((S, U) => S ? Mo(S, () => `output "${this.outputNames[m[U]]}"`) : null), y = await Uo(this.sessionId, c, h, m, g, u, d), T = {};
			for (let S = 0; S < y.length; S++) T[this.outputNames[m[S]]] = l[S] ?? Ws(y[S]);
			return le(), T;
		}
		startProfiling() {}
		endProfiling() {
			Co(this.sessionId);
		}
	};
});
var No, Fo = M(() => {
	"use strict";
	No = (r) => {
		if (r?.epContextDataRead) throw new Error("session option \"epContextDataRead\" is not supported by ONNX Runtime Web");
	};
});
var Wo = {};
pt(Wo, {
	OnnxruntimeWebAssemblyBackend: () => Wt,
	initializeFlags: () => ko,
	wasmBackend: () => Gs
});
var ko, Wt, Gs, Go = M(() => {
	"use strict";
	Te();
	gr();
	Ft();
	Ro();
	Fo();
	ko = () => {
		(typeof Y.wasm.initTimeout != "number" || Y.wasm.initTimeout < 0) && (Y.wasm.initTimeout = 0);
		let r = Y.wasm.simd;
		if (typeof r != "boolean" && r !== void 0 && r !== "fixed" && r !== "relaxed" && (console.warn(`Property "env.wasm.simd" is set to unknown value "${r}". Reset it to \`false\` and ignore SIMD feature checking.`), Y.wasm.simd = !1), typeof Y.wasm.proxy != "boolean" && (Y.wasm.proxy = !1), typeof Y.wasm.trace != "boolean" && (Y.wasm.trace = !1), typeof Y.wasm.numThreads != "number" || !Number.isInteger(Y.wasm.numThreads) || Y.wasm.numThreads <= 0) if (typeof self < "u" && !self.crossOriginIsolated) Y.wasm.numThreads = 1;
		else {
			let t = typeof navigator > "u" ? or("node:os").cpus().length : navigator.hardwareConcurrency;
			Y.wasm.numThreads = Math.min(4, Math.ceil((t || 1) / 2));
		}
	}, Wt = class {
		async init(t) {
			ko(), await Io(), await Lo(t);
		}
		async createInferenceSessionHandler(t, a) {
			No(a);
			let u = new kt();
			return await u.loadModel(t, a), u;
		}
		async createLoraAdapterHandler(t) {
			let a = new qe();
			return await a.loadAdapter(t), a;
		}
	}, Gs = new Wt();
});
Te();
Te();
Te();
var Kn = "1.31.1";
{
	let r = (Go(), ar(Wo)).wasmBackend;
	et("cpu", r, 10), et("wasm", r, 10);
}
Object.defineProperty(Y.versions, "web", {
	value: Kn,
	enumerable: !0
});
// src/host/meaning/encoder/onnx.ts
var TYPES = {
	Float32Array: 1,
	Int8Array: 3,
	BigInt64Array: 7
};
var [INT, INTS, FLOAT$1] = [
	2,
	7,
	1
];
var [IR_VERSION, OPSET] = [9, 20];
var varint = (n) => n < 128 ? [n] : [n & 127 | 128, ...varint(n >>> 7)];
var int = (field, n) => [Uint8Array.from([...varint(field << 3), ...varint(n)])];
var bytesOf = ({ buffer, byteOffset, byteLength }) => [new Uint8Array(buffer, byteOffset, byteLength)];
function message(field, ...fields) {
	const parts = fields.flat();
	const length = parts.reduce((sum, part) => sum + part.length, 0);
	return [Uint8Array.from([...varint(field << 3 | 2), ...varint(length)]), ...parts];
}
var text = (field, value) => message(field, [Buffer.from(value)]);
var floats = (field, name) => message(field, text(1, name), message(2, message(1, int(1, 1))));
function attribute([name, value]) {
	if (Array.isArray(value)) return message(5, text(1, name), int(20, INTS), ...value.map((n) => int(8, n)));
	if (Number.isInteger(value)) return message(5, text(1, name), int(20, INT), int(3, value));
	return message(5, text(1, name), int(20, FLOAT$1), [Uint8Array.of(21)], bytesOf(Float32Array.of(value)));
}
var Graph = class {
	#fields = [];
	externalData = [];
	constant(values, shape = [values.length]) {
		const name = `v${this.#fields.length}`;
		const type = int(2, TYPES[values.constructor.name]);
		const isExternal = values instanceof Int8Array;
		if (isExternal) this.externalData.push({
			path: name,
			data: new Uint8Array(values.buffer)
		});
		const data = isExternal ? [message(13, text(1, "location"), text(2, name)), int(14, 1)] : [message(9, bytesOf(values))];
		this.#fields.push(message(5, ...shape.map((n) => int(1, n)), type, text(8, name), ...data));
		return name;
	}
	node(type, inputs, attributes = {}, outputs = 1) {
		const name = `v${this.#fields.length}`;
		const given = Array.from({ length: outputs }, (_, i) => text(2, i ? `${name}.${i}` : name));
		const taken = inputs.map((input) => text(1, input));
		this.#fields.push(message(1, ...taken, ...given, text(4, type), ...Object.entries(attributes).map(attribute)));
		return name;
	}
	toModel(input, output) {
		const graph = message(7, ...this.#fields, text(2, "graph"), floats(11, input), floats(12, output));
		return Buffer.concat([
			...int(1, IR_VERSION),
			...graph,
			...message(8, int(2, OPSET))
		]);
	}
};
// src/host/meaning/encoder/bert.ts
var HEAD_WIDTH = 32;
var EPSILON = 1e-12;
function quantize(weights, name) {
	const [outputs, inputs] = weights.shape(name);
	const [values, scales, row] = [
		new Int8Array(inputs * outputs),
		new Float32Array(outputs),
		new Float32Array(inputs)
	];
	for (let output = 0; output < outputs; output++) {
		weights.row(name, output, row);
		const scale = row.reduce((most, value) => Math.max(most, Math.abs(value)), EPSILON) / 127;
		for (let i = 0; i < inputs; i++) values[i * outputs + output] = Math.round(row[i] / scale);
		scales[output] = scale;
	}
	return {
		values,
		scales,
		shape: [inputs, outputs]
	};
}
function bertModel(weights, width) {
	const graph = new Graph();
	const stored = (name) => graph.constant(weights.whole(name));
	const integers = (...values) => graph.constant(BigInt64Array.from(values, BigInt));
	const add = (a, b) => graph.node("Add", [a, b]);
	const normalize = (x, name) => graph.node("LayerNormalization", [
		x,
		stored(`${name}.weight`),
		stored(`${name}.bias`)
	], { epsilon: EPSILON });
	function dense(x, name) {
		const { values, scales, shape } = quantize(weights, `${name}.weight`);
		const small = graph.node("DynamicQuantizeLinear", [x], {}, 3);
		const product = graph.node("MatMulInteger", [
			small,
			graph.constant(values, shape),
			`${small}.2`
		]);
		const scale = graph.node("Mul", [`${small}.1`, graph.constant(scales)]);
		return add(graph.node("Mul", [graph.node("Cast", [product], { to: 1 }), scale]), stored(`${name}.bias`));
	}
	function attend(x, name) {
		const heads = (part, perm) => {
			const split = graph.node("Reshape", [dense(x, `${name}.self.${part}`), integers(0, -1, HEAD_WIDTH)]);
			return graph.node("Transpose", [split], { perm });
		};
		const scores = graph.node("MatMul", [heads("query", [
			1,
			0,
			2
		]), heads("key", [
			1,
			2,
			0
		])]);
		const scaled = graph.node("Mul", [scores, graph.constant(Float32Array.of(HEAD_WIDTH ** -.5))]);
		const mixed = graph.node("MatMul", [graph.node("Softmax", [scaled]), heads("value", [
			1,
			0,
			2
		])]);
		const joined = graph.node("Reshape", [graph.node("Transpose", [mixed], { perm: [
			1,
			0,
			2
		] }), integers(0, width)]);
		return normalize(add(dense(joined, `${name}.output.dense`), x), `${name}.output.LayerNorm`);
	}
	const firstType = weights.row("embeddings.token_type_embeddings.weight", 0, new Float32Array(width));
	let x = normalize(add("words", graph.constant(firstType)), "embeddings.LayerNorm");
	for (let i = 0; weights.has(`encoder.layer.${i}.output.dense.weight`); i++) {
		const layer = `encoder.layer.${i}`;
		const attended = attend(x, `${layer}.attention`);
		x = normalize(add(dense(graph.node("Gelu", [dense(attended, `${layer}.intermediate.dense`)]), `${layer}.output.dense`), attended), `${layer}.output.LayerNorm`);
	}
	return [graph.toModel("words", graph.node("ReduceMean", [x, integers(0)])), { externalData: graph.externalData }];
}
// src/host/meaning/encoder/tokenizer.ts
var [START, END, UNKNOWN] = [
	0,
	2,
	3
];
var SPECIAL = /^<\/?\w+>$/;
var LONGEST_PIECE = 16;
var UNKNOWN_SCORE = -30;
var Tokenizer = class {
	#ids = new Map();
	#scores;
	constructor(vocabulary) {
		this.#scores = Float32Array.from(vocabulary, ([, score]) => score);
		for (const [id, [piece]] of vocabulary.entries()) if (!SPECIAL.test(piece)) this.#ids.set(piece, id);
	}
	pieces(text) {
		return text.normalize("NFKC").split(/\s+/).filter(Boolean).flatMap((word) => this.#cut(["▁", ...word]));
	}
	#cut(characters) {
		const cuts = [{
			score: 0,
			ids: []
		}];
		for (let end = 1; end <= characters.length; end++) {
			let best = {
				start: end - 1,
				id: UNKNOWN,
				score: cuts[end - 1].score + UNKNOWN_SCORE
			};
			for (let start = end - 1, piece = ""; start >= Math.max(0, end - LONGEST_PIECE); start--) {
				piece = characters[start] + piece;
				const id = this.#ids.get(piece);
				if (id === void 0) continue;
				const score = cuts[start].score + this.#scores[id];
				if (score > best.score) best = {
					start,
					id,
					score
				};
			}
			const { ids } = cuts[best.start];
			cuts.push({
				score: best.score,
				ids: best.id === UNKNOWN && ids.at(-1) === UNKNOWN ? ids : [...ids, best.id]
			});
		}
		return cuts.at(-1).ids;
	}
};
var asSentence = (pieces) => [
	START,
	...pieces,
	END
];
// src/host/meaning/encoder/weights.ts
var FLOAT = Float32Array.BYTES_PER_ELEMENT;
var Weights = class {
	#file;
	#start;
	#entries;
	constructor(path) {
		this.#file = fs.openSync(path, "r");
		const length = Number(this.#read(new BigUint64Array(1), 0)[0]);
		this.#entries = JSON.parse(this.#read(Buffer.alloc(length), 8).toString());
		this.#start = 8 + length;
	}
	has(name) {
		return name in this.#entries;
	}
	shape(name) {
		return this.#entries[name].shape;
	}
	row(name, row, into) {
		const { shape, data_offsets } = this.#entries[name];
		return this.#read(into, this.#start + data_offsets[0] + row * shape.at(-1) * FLOAT);
	}
	whole(name) {
		return this.row(name, 0, new Float32Array(this.shape(name).reduce((a, b) => a * b)));
	}
	#read(into, position) {
		fs.readSync(this.#file, into, 0, into.byteLength, position);
		return into;
	}
};
// src/host/meaning/encoder/encoder.ts
var WORDS = "embeddings.word_embeddings.weight";
var POSITIONS = "embeddings.position_embeddings.weight";
var MEMORY_PIECES = 126;
async function openEncoder(folder, runtime) {
	const tokenizer = new Tokenizer(JSON.parse(readFileSync(join(folder, MODEL.tokenizer.name), "utf8")).model.vocab);
	await collectGarbage();
	const weights = new Weights(join(folder, MODEL.weights.name));
	const width = weights.shape(WORDS)[1];
	Object.assign(Y.wasm, {
		wasmBinary: runtime,
		numThreads: 1
	});
	const session = await gs.create(...bertModel(weights, width));
	Y.wasm.wasmBinary = void 0;
	async function encode(pieces) {
		const ids = asSentence(pieces);
		const words = weights.row(POSITIONS, 0, new Float32Array(ids.length * width));
		const word = new Float32Array(width);
		for (const [place, id] of ids.entries()) weights.row(WORDS, id, word).forEach((value, i) => {
			words[place * width + i] = words[place * width + i] + value;
		});
		const outputs = await session.run({ words: new pe(words, [ids.length, width]) });
		const mean = Object.values(outputs)[0]?.data;
		const scale = 127 / Math.max(...mean.map(Math.abs));
		return Int8Array.from(mean, (value) => Math.round(value * scale));
	}
	return {
		message: (text) => encode(tokenizer.pieces(text).slice(-24)),
		memory: (text) => encode(tokenizer.pieces(text).slice(0, MEMORY_PIECES))
	};
}
// src/host/meaning/thread.ts
var { folder, port } = workerData;
var runtime = new URL("meaning.wasm.br", import.meta.url);
var encoder = await openEncoder(folder, brotliDecompressSync(readFileSync(runtime)));
var cards = new Map();
var service = {
	encode: encoder.memory,
	hold(rows) {
		for (const { record, card, vector } of rows) {
			const vectors = cards.get(card) ?? new Vectors();
			cards.set(card, vectors);
			vectors.put(record, new Int8Array(vector));
		}
	},
	drop(ids) {
		for (const vectors of cards.values()) for (const id of ids) vectors.remove(id);
	},
	settle() {
		for (const vectors of cards.values()) vectors.centre();
	},
	async nearest(card, text) {
		return cards.get(card)?.nearest(await encoder.message(text));
	}
};
for (let i = 0; i < 5; i++) await service.encode("warm up ".repeat(8));
await collectGarbage();
expose(service, port);
export {};
