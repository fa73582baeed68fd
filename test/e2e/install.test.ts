import { execFileSync } from 'node:child_process'
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest'
import manifest from '../../package.json' with { type: 'json' }
import { Dsh } from '../support/dsh.ts'
import { ROOT } from '../support/dsh-process.ts'
import { addCard, memory } from '../support/records.ts'

const outside = mkdtempSync(join(tmpdir(), 'keepsake-install-'))
const folder = join(outside, 'plugin')
const tarball = join(outside, `${manifest.name}-${manifest.version}.tgz`)
const run = (command, ...args) => execFileSync(command, args, { cwd: folder, stdio: 'pipe' })

let dsh
beforeAll(() => {
  for (const name of [...manifest.files, 'package.json'])
    cpSync(join(ROOT, name), join(folder, name), { recursive: true })
  run('npm', 'pack', '--pack-destination', outside)
  run('git', 'init', '-q')
  run('git', 'add', '.')
  run('git', '-c', 'user.name=Test', '-c', 'user.email=test@example.com', 'commit', '-qm', 'Release')
})
afterEach(() => dsh.stop())
afterAll(() => rmSync(outside, { recursive: true }))

test.each([
  ['a folder', folder],
  ['a tarball', tarball],
  ['a git URL', `git+file://${folder}`],
])('installed from %s, it remembers and serves its views', async (_, plugin) => {
  dsh = await Dsh.start({ plugin })
  const card = await dsh.starter()
  await dsh.tool(await dsh.open(card), 'persona_memory', { action: 'remember', text: 'Lin plays the cello' })
  const request = await dsh.say(await dsh.open(card), 'What do I play?')
  expect(request.text.split('# Your character')).toHaveLength(2)
  expect(request.fresh).toContain('Lin plays the cello')
  expect((await fetch(`${dsh.url}/keepsake/embed.js`)).headers.get('content-type')).toContain('javascript')
  const installed = join(dsh.home, 'profiles/web/node_modules', manifest.name)
  expect(readdirSync(installed)).toContain('icon.svg')
  expect(JSON.parse(readFileSync(join(installed, 'locale/zh.json'), 'utf8')).meta.title).toBe('念念 · 人格记忆')
})

test('in the headless profile it speaks with the default card and keeps the turn', async () => {
  dsh = await Dsh.start()
  const card = await addCard(dsh, { name: 'Mo' }, memory('Lin plays the cello'))
  await dsh.add({ kind: 'settings', defaultCard: card })
  await dsh.cli('plugin', '--profile', 'headless', 'add', tarball)
  expect((await dsh.cli('--profile', 'headless', 'I bought new strings')).trim()).toBe('OK.')
  const request = dsh.model.of('chat').at(-1)
  expect(request.system).toContain('you are Mo')
  expect(request.fresh).toContain('Lin plays the cello')
  expect(request.toolNames).toEqual(expect.arrayContaining(['persona_memory', 'bash']))
  expect((await dsh.search(card, 'strings'))[0].text).toBe('I bought new strings')
})

test('a conversation that used us opens and goes on after the plugin is removed', async () => {
  dsh = await Dsh.start()
  const sticker = { kind: 'sticker', name: 'wave', picture: 'a'.repeat(64) }
  const conversation = await dsh.open(
    await addCard(dsh, { name: 'Mo', greeting: 'Hi' }, memory('Lin plays the cello'), sticker),
  )
  await dsh.tool(conversation, 'persona_diary', { action: 'write', text: 'Music today.' }, 'About my cello')
  await dsh.tool(conversation, 'persona_sticker', { action: 'send', query: 'wave' })
  await dsh.halt()
  await dsh.cli('plugin', '--profile', 'web', 'remove', manifest.name)
  await dsh.boot()

  const request = await dsh.say(conversation, 'Are you still there?')
  expect(request.text).toContain('About my cello')
  expect(request.toolNames).not.toContain('persona')
  const { events } = await dsh.rpc('session.history', { sessionId: conversation })
  const sources = events.map(({ event }) => event.data?.source).filter((source) => source?.plugin === manifest.name)
  expect(sources.length).toBeGreaterThan(0)
  for (const source of sources)
    expect(source).toEqual({ kind: 'plugin', plugin: manifest.name, form: 'notice', summary: expect.any(String) })
})
