import { execFileSync } from 'node:child_process'
import { cpSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { Dsh } from '../support/dsh.ts'
import { ROOT } from '../support/dsh-process.ts'
import { goQuiet, problemsOf, reflecting, textsOf } from '../support/reflection.ts'
import { erase, exportOf, importFile } from '../support/transfer.ts'

const node = join(ROOT, 'test/oldest-node/node_modules/node/bin/node')

test('on Node 22.19 it migrates, learns, recalls, backs up, imports and erases', async () => {
  expect(String(execFileSync(node, ['--version']))).toMatch(/^v22\.19\./)
  const dsh = await Dsh.start({
    prepare(fresh) {
      fresh.node = node
      cpSync(join(ROOT, 'test/fixtures/v1/keepsake.db'), join(fresh.dataDir, 'keepsake.db'))
    },
  })
  onTestFinished(() => dsh.stop())
  await dsh.add({ kind: 'settings', reflect: true })
  dsh.model.script.background = reflecting({ cello: { text: 'Wanzhou plays the cello' } })
  await dsh.say(await dsh.open('mo'), 'I play the cello')
  await goQuiet(dsh)
  const conversation = await dsh.open('mo')
  expect((await dsh.say(conversation, 'Hello')).fresh).toMatch(/lives in Xiamen.*plays the cello/s)
  expect(await dsh.tool(conversation, 'persona_memory', { action: 'recall', query: '板凳' })).toContain(
    '晚舟的猫叫板凳',
  )

  await dsh.api('POST', 'backups')
  const archive = await exportOf(dsh)
  await importFile(dsh, {
    ...archive,
    records: [...archive.records, { id: 'plums', kind: 'memory', card: 'mo', text: 'Likes plums' }],
  })
  expect(await textsOf(dsh, 'mo', 'memory')).toContain('Likes plums')
  expect(dsh.filesHolding('Boxes everywhere')).not.toEqual([])
  await erase(dsh, 'boxes')
  expect(dsh.filesHolding('Boxes everywhere')).toEqual([])
  expect(await problemsOf(dsh)).toEqual([])
})
