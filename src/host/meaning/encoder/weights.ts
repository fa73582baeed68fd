import fs from 'node:fs'

interface Entry {
  shape: number[]
  data_offsets: [number, number]
}

const FLOAT = Float32Array.BYTES_PER_ELEMENT

/** A safetensors file, read piece by piece: four fifths of it is the table of words, which stays on disk. */
export class Weights {
  readonly #file: number
  readonly #start: number
  readonly #entries: Record<string, Entry>

  constructor(path: string) {
    this.#file = fs.openSync(path, 'r')
    const length = Number(this.#read(new BigUint64Array(1), 0)[0])
    this.#entries = JSON.parse(this.#read(Buffer.alloc(length), 8).toString())
    this.#start = 8 + length
  }

  has(name: string): boolean {
    return name in this.#entries
  }

  shape(name: string): number[] {
    return (this.#entries[name] as Entry).shape
  }

  /** Fills `into` from the start of a row. */
  row(name: string, row: number, into: Float32Array): Float32Array {
    const { shape, data_offsets } = this.#entries[name] as Entry
    return this.#read(into, this.#start + data_offsets[0] + row * (shape.at(-1) as number) * FLOAT)
  }

  whole(name: string): Float32Array {
    return this.row(name, 0, new Float32Array(this.shape(name).reduce((a, b) => a * b)))
  }

  #read<View extends NodeJS.ArrayBufferView>(into: View, position: number): View {
    fs.readSync(this.#file, into, 0, into.byteLength, position)
    return into
  }
}
