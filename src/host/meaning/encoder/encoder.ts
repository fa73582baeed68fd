import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { env, InferenceSession, Tensor } from 'onnxruntime-web/wasm'
import { collectGarbage } from '../../jobs/release-memory.ts'
import { MODEL } from '../model.ts'
import { bertModel } from './bert.ts'
import { asSentence, Tokenizer } from './tokenizer.ts'
import { Weights } from './weights.ts'

const WORDS = 'embeddings.word_embeddings.weight'
const POSITIONS = 'embeddings.position_embeddings.weight'

/** Each piece takes almost a millisecond, so a turn has time for only the end of a long message. */
const MESSAGE_PIECES = 24
const MEMORY_PIECES = 126

/** Only a vector's direction means anything, so it is scaled to fill 8 bits. */
type Encoder = Record<'message' | 'memory', (text: string) => Promise<Int8Array>>

/** `runtime` is ONNX Runtime's WebAssembly. */
export async function openEncoder(folder: string, runtime: Uint8Array): Promise<Encoder> {
  const tokenizer = new Tokenizer(JSON.parse(readFileSync(join(folder, MODEL.tokenizer.name), 'utf8')).model.vocab)
  // What parsing left behind would add 40 MB to the peak.
  await collectGarbage()
  const weights = new Weights(join(folder, MODEL.weights.name))
  const width = weights.shape(WORDS)[1] as number
  Object.assign(env.wasm, { wasmBinary: runtime, numThreads: 1 })
  const session = await InferenceSession.create(...bertModel(weights, width))
  env.wasm.wasmBinary = undefined

  async function encode(pieces: number[]): Promise<Int8Array> {
    const ids = asSentence(pieces)
    const words = weights.row(POSITIONS, 0, new Float32Array(ids.length * width))
    const word = new Float32Array(width)
    for (const [place, id] of ids.entries())
      weights.row(WORDS, id, word).forEach((value, i) => {
        words[place * width + i] = (words[place * width + i] as number) + value
      })
    const outputs = await session.run({ words: new Tensor(words, [ids.length, width]) })
    const mean = Object.values(outputs)[0]?.data as Float32Array
    const scale = 127 / Math.max(...mean.map(Math.abs))
    return Int8Array.from(mean, (value) => Math.round(value * scale))
  }

  return {
    message: (text) => encode(tokenizer.pieces(text).slice(-MESSAGE_PIECES)),
    memory: (text) => encode(tokenizer.pieces(text).slice(0, MEMORY_PIECES)),
  }
}
