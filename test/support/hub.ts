import { hash } from 'node:crypto'
import { once } from 'node:events'
import { createServer } from 'node:http'

const WIDTH = 64
const LETTERS = [...'▁abcdefghijklmnopqrstuvwxyz']

function safetensors(tensors) {
  let end = 0
  const entries = Object.entries(tensors).map(([name, rows]) => {
    const shape = Array.isArray(rows[0]) ? [rows.length, rows[0].length] : [rows.length]
    const start = end
    end += rows.flat().length * 4
    return [name, { dtype: 'F32', shape, data_offsets: [start, end] }]
  })
  const header = Buffer.from(JSON.stringify(Object.fromEntries(entries)))
  const values = Float32Array.from(Object.values(tensors).flat(2))
  return Buffer.concat([
    Buffer.from(BigUint64Array.of(BigInt(header.length)).buffer),
    header,
    Buffer.from(values.buffer),
  ])
}

/**
 * A model of the real one's design, with one layer. The words of each group mean the same, and no other word means
 * anything.
 */
export function tinyModel(groups) {
  const row = (value = (_i) => 0) => Array.from({ length: WIDTH }, (_, i) => value(i))
  const rows = (count, value = (_row, _i) => 0) => Array.from({ length: count }, (_, r) => row((i) => value(r, i)))
  const plain = ['<s>', '<pad>', '</s>', '<unk>', ...LETTERS]
  const pieces = [...plain, ...groups.flat().map((word) => `▁${word}`)]
  const groupOf = (piece) => groups.findIndex((words) => words.includes(piece.slice(1)))
  const layer = 'encoder.layer.0'
  const norms = ['embeddings', `${layer}.attention.output`, `${layer}.output`].flatMap((name) => [
    [`${name}.LayerNorm.weight`, row(() => 1)],
    [`${name}.LayerNorm.bias`, row()],
  ])
  const attention = ['self.query', 'self.key', 'self.value', 'output.dense'].map((name) => `attention.${name}`)
  const dense = [...attention, 'intermediate.dense', 'output.dense'].flatMap((name) => [
    [`${layer}.${name}.weight`, rows(WIDTH, (r, i) => (r === i ? 0.01 : 0))],
    [`${layer}.${name}.bias`, row()],
  ])
  const meaning = (r, i) => (r < plain.length ? 0 : Number(i === groupOf(pieces[r])))
  return {
    'tokenizer.json': Buffer.from(JSON.stringify({ model: { vocab: pieces.map((piece) => [piece, -1]) } })),
    'model.safetensors': safetensors({
      'embeddings.word_embeddings.weight': rows(pieces.length, meaning),
      'embeddings.position_embeddings.weight': rows(512),
      'embeddings.token_type_embeddings.weight': rows(2),
      ...Object.fromEntries([...norms, ...dense]),
    }),
  }
}

/** A model hub on loopback. `env` has DSH expect its files. */
export async function startHub(files) {
  const pin = (name) => ({ name, size: files[name].length, sha256: hash('sha256', files[name]) })
  const model = {
    repository: 'tiny/model',
    revision: 'r1',
    tokenizer: pin('tokenizer.json'),
    weights: pin('model.safetensors'),
  }
  const hub = {
    url: '',
    env: { KEEPSAKE_TEST_MODEL: JSON.stringify(model) },
    requests: [],
    /** `hang` and `break` send only the first half of the weights. */
    fault: undefined as 'hang' | 'break' | 'alter' | 'no ranges' | 'missing' | 'sign-in' | undefined,
    stop() {
      server.close()
      server.closeAllConnections()
    },
  }
  const server = createServer(({ url, headers }, response) => {
    const name = url.replace('/tiny/model/resolve/r1/', '')
    const from = hub.fault === 'no ranges' ? 0 : Number(/\d+/.exec(headers.range ?? '0')[0])
    hub.requests.push({ name, from })
    if (!files[name] || hub.fault === 'missing') return response.writeHead(404).end()
    if (hub.fault === 'sign-in') return response.writeHead(200, { 'content-type': 'text/html' }).end('Sign in')
    const rest = files[name].subarray(from)
    const fault = name === 'model.safetensors' && hub.fault
    response.writeHead(from > 0 ? 206 : 200, { 'content-length': rest.length })
    if (fault !== 'hang' && fault !== 'break') return response.end(fault === 'alter' ? rest.toReversed() : rest)
    response.write(rest.subarray(0, rest.length >> 1))
    if (fault === 'break') setTimeout(() => response.destroy(), 500)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  hub.url = `http://127.0.0.1:${server.address().port}`
  return hub
}
