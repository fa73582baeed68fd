// Writes the little of ONNX that one graph needs. The field numbers are those of onnx.proto.

/** Protobuf, in parts. */
type Bytes = Uint8Array[]
type Values = Float32Array | Int8Array | BigInt64Array

const TYPES: Record<string, number> = { Float32Array: 1, Int8Array: 3, BigInt64Array: 7 }
const [INT, INTS, FLOAT] = [2, 7, 1]
const [IR_VERSION, OPSET] = [9, 20]

const varint = (n: number): number[] => (n < 128 ? [n] : [(n & 127) | 128, ...varint(n >>> 7)])
const int = (field: number, n: number): Bytes => [Uint8Array.from([...varint(field << 3), ...varint(n)])]
const bytesOf = ({ buffer, byteOffset, byteLength }: Values): Bytes => [new Uint8Array(buffer, byteOffset, byteLength)]

function message(field: number, ...fields: Bytes[]): Bytes {
  const parts = fields.flat()
  const length = parts.reduce((sum, part) => sum + part.length, 0)
  return [Uint8Array.from([...varint((field << 3) | 2), ...varint(length)]), ...parts]
}

const text = (field: number, value: string): Bytes => message(field, [Buffer.from(value)])
const floats = (field: number, name: string): Bytes => message(field, text(1, name), message(2, message(1, int(1, 1))))

function attribute([name, value]: [string, number | number[]]): Bytes {
  if (Array.isArray(value)) return message(5, text(1, name), int(20, INTS), ...value.map((n) => int(8, n)))
  if (Number.isInteger(value)) return message(5, text(1, name), int(20, INT), int(3, value))
  return message(5, text(1, name), int(20, FLOAT), [Uint8Array.of((2 << 3) | 5)], bytesOf(Float32Array.of(value)))
}

/** Each method adds a value to the graph and returns its name. */
export class Graph {
  readonly #fields: Bytes[] = []
  /** The 8-bit weights. Inside the model, the runtime would hold them three times over. */
  readonly externalData: { path: string; data: Uint8Array }[] = []

  constant(values: Values, shape = [values.length]): string {
    const name = `v${this.#fields.length}`
    const type = int(2, TYPES[values.constructor.name] as number)
    const isExternal = values instanceof Int8Array
    if (isExternal) this.externalData.push({ path: name, data: new Uint8Array(values.buffer) })
    const data = isExternal
      ? [message(13, text(1, 'location'), text(2, name)), int(14, 1)]
      : [message(9, bytesOf(values))]
    this.#fields.push(message(5, ...shape.map((n) => int(1, n)), type, text(8, name), ...data))
    return name
  }

  /** Further outputs are named after the first: `${name}.1`. */
  node(type: string, inputs: string[], attributes: Record<string, number | number[]> = {}, outputs = 1): string {
    const name = `v${this.#fields.length}`
    const given = Array.from({ length: outputs }, (_, i) => text(2, i ? `${name}.${i}` : name))
    const taken = inputs.map((input) => text(1, input))
    this.#fields.push(message(1, ...taken, ...given, text(4, type), ...Object.entries(attributes).map(attribute)))
    return name
  }

  toModel(input: string, output: string): Uint8Array {
    const graph = message(7, ...this.#fields, text(2, 'graph'), floats(11, input), floats(12, output))
    return Buffer.concat([...int(1, IR_VERSION), ...graph, ...message(8, int(2, OPSET))])
  }
}
