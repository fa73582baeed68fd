// `node bench/lives.ts [--quick] [--misses] [life …]` plays each life in real turns, or only through `chooseNotes`.
import { parseArgs } from 'node:util'
import { countTokens } from 'gpt-tokenizer'
import { Dsh } from '../test/support/dsh.ts'
import { percentile, printTable } from './measure.ts'
import { type Life, type Player, quickPlayer, readLife, type Score, score } from './recall-lives.ts'
import { personaMemoryPlayer } from './recall-peers.ts'

const flag = { type: 'boolean' } as const
const { values, positionals } = parseArgs({ options: { quick: flag, misses: flag }, allowPositionals: true })
const LIVES = positionals.length > 0 ? positionals : ['dev', 'en', 'south', 'zh']

type Column = Record<string, string | number>

const percent = (share: number): string => `${Math.round(100 * share)}%`
const sizeOf = ({ body }): number => countTokens(JSON.stringify([body.messages, body.tools]))

function figures({ reached, needless, byKind, missed, disturbed }: Score): Column {
  if (values.misses) console.log(missed, disturbed)
  const kinds = Object.entries(byKind).map(([kind, share]) => [kind, percent(share)])
  return { Reached: percent(reached), ...Object.fromEntries(kinds), Needless: percent(needless) }
}

async function inRealTurns(life: Life): Promise<Column> {
  const dsh = await Dsh.start({ language: life.language })
  const sizes: number[] = []
  const play: Player = async (messages) => {
    const conversation = await dsh.open()
    await dsh.api('PUT', `conversations/${conversation}`, { card: life.card.id, incognito: true })
    const requests = []
    for (let i = 0; i < messages.length; i += 2)
      requests.push(await dsh.say(conversation, messages[i], messages[i + 1] ?? 'OK.'))
    sizes.push(sizeOf(requests.at(-1)))
    dsh.model.requests.length = 0
    return requests.map(({ text }) => text)
  }
  try {
    const plain = sizeOf(await dsh.say(await dsh.open(), life.quiet[0]))
    await dsh.add(life.card, life.memories)
    const scored = figures(await score(life, play))
    const [median, largest] = [percentile(sizes, 0.5), Math.max(...sizes)]
    return { ...scored, 'Request, median tokens': median, 'Request, largest': largest, 'A plain DSH turn': plain }
  } finally {
    await dsh.stop()
  }
}

const played = async (life: Life, player: (life: Life) => Player): Promise<Column> =>
  figures(await score(life, player(life)))

for (const name of LIVES) {
  const lives = [readLife(name), readLife(name, { cues: false })]
  const columns: Column[] = []
  for (const life of lives) columns.push(await (values.quick ? played(life, quickPlayer) : inRealTurns(life)))
  const blank = Object.fromEntries(Object.keys(columns[0]).map((row) => [row, '']))
  if (!values.misses) columns.push({ ...blank, ...(await played(lives[0], personaMemoryPlayer)) })
  console.log(`\n${name}\n`)
  printTable(columns, ['With cues', 'Without', 'dsh-persona-memory'].slice(0, columns.length))
}
