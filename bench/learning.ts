// What scripted talks leave in memory, and what that costs. See "Learning" in docs/benchmarks.md.
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, join } from 'node:path'
import { endpoint, recorded } from './learning-models.ts'
import { play } from './learning-play.ts'
import { score } from './learning-score.ts'
import { printTable } from './measure.ts'

const { LEARNING_URL: url, LEARNING_MODEL: model, LEARNING_KEY: key, HALVES = 'tuning,held-out' } = process.env
const TALKS = join(import.meta.dirname, 'talks')
const FOLDERS = { answers: join(TALKS, 'answers'), wanted: join(tmpdir(), 'keepsake-unanswered') }

async function playHalf(half) {
  const folder = join(TALKS, half)
  if (!existsSync(folder)) throw new Error(`There are no talks in ${folder}`)
  const results = []
  for (const file of readdirSync(folder).sort()) {
    const [name, talk] = [basename(file, '.json'), JSON.parse(readFileSync(join(folder, file), 'utf8'))]
    try {
      const { records, cost } = await play(talk, url ? endpoint({ url, model, key }) : recorded(name, FOLDERS))
      results.push({ name, ...cost, ...score(talk, records) })
    } catch (error) {
      // The others go on, so that one run lists every talk's missing answer.
      console.error(`${name}: ${error.message}`)
      process.exitCode = 1
    }
  }
  return results
}

function figures(results) {
  const total = (count) => results.reduce((sum, result) => sum + count(result), 0)
  const tally = (measure) => [total((result) => result[measure].wrong.length), total((result) => result[measure].all)]
  const share = (some, all) => `${some} of ${all} (${((100 * some) / all).toFixed(1)}%)`
  const right = ([wrong, all]) => share(all - wrong, all)
  const per = (amount, unit) => total((result) => result[amount]) / total((result) => result[unit])
  return {
    'True facts kept': right(tally('facts')),
    'With the right day, time and repeat': right(tally('dates')),
    'Corrections that supersede': right(tally('corrections')),
    'Inventions kept': share(...tally('inventions')),
    'Memories left unsure': String(total(({ unsure }) => unsure)),
    "Tokens in a chat's first request": total(({ firstTurn }) => firstTurn) / results.length,
    'Tokens per chat turn, history included': per('chatTokens', 'turns'),
    'Learning calls per day of talk': per('calls', 'days'),
    'Learning tokens per day of talk': per('learningTokens', 'days'),
  }
}

function printMisses({ name, believed, ...result }) {
  const misses = ['facts', 'dates', 'corrections', 'inventions'].flatMap((measure) =>
    result[measure].wrong.map((says) => `  ${measure}: ${says}`),
  )
  if (misses.length > 0)
    console.log(`\n${name} went wrong on\n${misses.join('\n')}\nand kept\n  ${believed.join('\n  ')}`)
}

rmSync(FOLDERS.wanted, { recursive: true, force: true })
const halves = new Map()
for (const half of HALVES.split(',')) halves.set(half, await playHalf(half))
if (process.exitCode) throw new Error('Not every talk could be played, so there are no figures')
console.log(url ? `Answered by ${model}.\n` : 'Answered from recordings.\n')
printTable([...halves.values()].map(figures), [...halves.keys()])
// What went wrong in the other half is not to be looked at.
for (const result of halves.get('tuning') ?? []) printMisses(result)
