// The model's layers as an ONNX graph in 8 bits. Its ready-made graphs hold the table of words, and wouldn't fit in memory.
import { Graph } from './onnx.ts'
import type { Weights } from './weights.ts'

const HEAD_WIDTH = 32
const EPSILON = 1e-12

/** Turned so that a column gives an output, with a scale for each column. */
function quantize(weights: Weights, name: string): { values: Int8Array; scales: Float32Array; shape: number[] } {
  const [outputs, inputs] = weights.shape(name) as [number, number]
  const [values, scales, row] = [new Int8Array(inputs * outputs), new Float32Array(outputs), new Float32Array(inputs)]
  for (let output = 0; output < outputs; output++) {
    weights.row(name, output, row)
    const scale = row.reduce((most, value) => Math.max(most, Math.abs(value)), EPSILON) / 127
    for (let i = 0; i < inputs; i++) values[i * outputs + output] = Math.round((row[i] as number) / scale)
    scales[output] = scale
  }
  return { values, scales, shape: [inputs, outputs] }
}

/** It takes `words`, a sentence's word vectors with their positions added, and gives the mean of their final states. */
export function bertModel(weights: Weights, width: number): [Uint8Array, Pick<Graph, 'externalData'>] {
  const graph = new Graph()
  const stored = (name: string): string => graph.constant(weights.whole(name))
  const integers = (...values: number[]): string => graph.constant(BigInt64Array.from(values, BigInt))
  const add = (a: string, b: string): string => graph.node('Add', [a, b])
  const normalize = (x: string, name: string): string =>
    graph.node('LayerNormalization', [x, stored(`${name}.weight`), stored(`${name}.bias`)], { epsilon: EPSILON })

  function dense(x: string, name: string): string {
    const { values, scales, shape } = quantize(weights, `${name}.weight`)
    const small = graph.node('DynamicQuantizeLinear', [x], {}, 3)
    const product = graph.node('MatMulInteger', [small, graph.constant(values, shape), `${small}.2`])
    const scale = graph.node('Mul', [`${small}.1`, graph.constant(scales)])
    return add(graph.node('Mul', [graph.node('Cast', [product], { to: 1 }), scale]), stored(`${name}.bias`))
  }

  function attend(x: string, name: string): string {
    const heads = (part: string, perm: number[]): string => {
      const split = graph.node('Reshape', [dense(x, `${name}.self.${part}`), integers(0, -1, HEAD_WIDTH)])
      return graph.node('Transpose', [split], { perm })
    }
    const scores = graph.node('MatMul', [heads('query', [1, 0, 2]), heads('key', [1, 2, 0])])
    const scaled = graph.node('Mul', [scores, graph.constant(Float32Array.of(HEAD_WIDTH ** -0.5))])
    const mixed = graph.node('MatMul', [graph.node('Softmax', [scaled]), heads('value', [1, 0, 2])])
    const joined = graph.node('Reshape', [graph.node('Transpose', [mixed], { perm: [1, 0, 2] }), integers(0, width)])
    return normalize(add(dense(joined, `${name}.output.dense`), x), `${name}.output.LayerNorm`)
  }

  const firstType = weights.row('embeddings.token_type_embeddings.weight', 0, new Float32Array(width))
  let x = normalize(add('words', graph.constant(firstType)), 'embeddings.LayerNorm')
  for (let i = 0; weights.has(`encoder.layer.${i}.output.dense.weight`); i++) {
    const layer = `encoder.layer.${i}`
    const attended = attend(x, `${layer}.attention`)
    const inner = graph.node('Gelu', [dense(attended, `${layer}.intermediate.dense`)])
    x = normalize(add(dense(inner, `${layer}.output.dense`), attended), `${layer}.output.LayerNorm`)
  }
  return [graph.toModel('words', graph.node('ReduceMean', [x, integers(0)])), { externalData: graph.externalData }]
}
