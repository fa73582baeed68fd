import { copyFileSync } from 'node:fs'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { expect, onTestFinished, test } from 'vitest'
import { stateOf } from '../../../src/core/memory/state.ts'
import { stampOf } from '../../../src/core/records/stamps.ts'
import { sha256 } from '../../../src/formats/bytes.ts'
import { Host } from '../../../src/host/host.ts'
import { scratchFolder } from '../../support/scratch.ts'
import { GIF } from '../formats/support.ts'

test('an import that version 1 made can still be undone, and what it had undone is not forgotten', async () => {
  const dir = scratchFolder()
  copyFileSync(join(import.meta.dirname, '../../fixtures/v1/keepsake.db'), join(dir, 'keepsake.db'))
  const old = new DatabaseSync(join(dir, 'keepsake.db'))
  const card = JSON.parse(old.prepare("SELECT json FROM records WHERE id = 'mo'").get().json)
  const picture = { value: sha256(GIF), rank: [0, 0], stamp: stampOf(card, 'picture') }
  for (const [change, record, value] of [
    ['import', '', { added: [], files: [], conversations: [] }],
    ['import', 'mo', { fields: { picture }, picture: GIF.toString('base64') }],
    ['undone', 'celery', { deleted: { stamp: [0, 1], rank: [0, -1] } }],
  ])
    old.prepare('INSERT INTO undo VALUES (?, ?, ?)').run(change, record, JSON.stringify(value))
  old.exec("UPDATE records SET json = json_set(json, '$.stamps.deleted', json('[0,1]')) WHERE id = 'celery'")
  old.prepare("INSERT INTO state VALUES ('imports', ?)").run(JSON.stringify([{ id: 'import', cards: ['mo'] }]))
  old.close()

  const host = new Host({ dir, dshHome: dir, config: {} }, {})
  onTestFinished(() => host.close())
  host.store.dropUnnamed()
  await host.history.undo('import')
  expect(host.store.pictures.read(host.store.get('mo').picture)).toEqual(GIF)
  expect(stateOf(host.store.get('celery'))).toBe('withdrawn')
})
