// `npm start`: the real DSH with this checkout's plugin, in a home of its own.
import { existsSync, mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { bootDsh, callDsh, dshEnvironment, ROOT, runDsh } from '../support/dsh-process.ts'
import { startModel } from '../support/model.ts'
import { SAMPLE_CARD, sampleArchive } from './sample.ts'
import { standIn } from './stand-in.ts'

const { values } = parseArgs({
  options: { port: { type: 'string', default: '3081' }, home: { type: 'string', default: join(ROOT, '.home') } },
})
const workspace = join(values.home, 'workspace')
const isFirstRun = !existsSync(workspace)

const model = process.env.DEEPSEEK_API_KEY ? undefined : await startModel()
if (model) {
  Object.assign(model.script, standIn)
  console.log('DEEPSEEK_API_KEY is not set, so a scripted stand-in answers. Its replies show what it was reminded of.')
}

mkdirSync(workspace, { recursive: true })
const options = { env: dshEnvironment(values.home, model?.url), cwd: workspace }
// On Windows DSH hands this to a shell as it is, and a space would split it.
const plugin = process.platform === 'win32' ? `"${ROOT}"` : ROOT
await runDsh(['plugin', '--profile', 'web', 'add', plugin], options)
// The same port each time where it is free, since a browser keeps its copy of the data by address.
const dsh = await bootDsh({ ...options, port: Number(values.port) }).catch(() => bootDsh(options))
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => dsh.stop())

if (isFirstRun) await callDsh(dsh.url, 'workspace.create', { path: workspace })
if (isFirstRun && model) {
  const api = `${dsh.url}/keepsake/api`
  const imported = await fetch(`${api}/import?name=sample.json`, {
    method: 'POST',
    body: JSON.stringify(sampleArchive(Date.now())),
  })
  if (!imported.ok) console.error('The sample character was not added:', await imported.text())
  // Makes the sample the card last used, which is the one that the toggle offers.
  for (const card of [SAMPLE_CARD, null])
    await fetch(`${api}/conversations/sample`, { method: 'PUT', body: JSON.stringify({ card }) })
}

console.log(`\nDSH with Keepsake: ${dsh.url}\nCtrl-C stops it. Its data is in ${values.home}.`)
dsh.child.stderr.pipe(process.stderr)
await dsh.exited
model?.stop()
