// `npm run bench -- <recall data> [name …]` runs the benchmarks named, or all, each in a process of its own.
import { execFileSync } from 'node:child_process'
import { join, resolve } from 'node:path'

const ALL = ['lives', 'recall', 'learning', 'privacy', 'host', 'lore', 'store', 'import', 'panel', 'stars']

const args = process.argv.slice(2)
const named = args.filter((arg) => ALL.includes(arg))
const data = args.find((arg) => !ALL.includes(arg))

for (const name of named.length > 0 ? named : ALL) {
  console.log(`\n## ${name}\n`)
  const path = name === 'recall' && data ? [resolve(process.env.INIT_CWD ?? '.', data)] : []
  execFileSync(process.execPath, [join(import.meta.dirname, `${name}.ts`), ...path], { stdio: 'inherit' })
}
