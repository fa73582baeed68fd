// What erasing and backups cost on a store that is heavy with pictures, records or cards, on the real DSH. Linux only.
import { hash, randomBytes } from 'node:crypto'
import { readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { create } from '../src/core/records/edit.ts'
import { DAY } from '../src/core/time.ts'
import { filesUnder } from '../src/host/files.ts'
import { Dsh } from '../test/support/dsh.ts'
import { addCard, memory, PIXEL } from '../test/support/records.ts'
import { erase } from '../test/support/transfer.ts'
import { fill, printTable, timed } from './measure.ts'

const MB = 2 ** 20
const STICKERS = 2000

const writtenBy = (dsh) =>
  Number(/^wchar: (\d+)/m.exec(readFileSync(`/proc/${dsh.process.child.pid}/io`, 'utf8'))[1]) / MB
const sizeOf = (folder) => filesUnder(folder).reduce((sum, path) => sum + statSync(join(folder, path)).size, 0) / MB

async function addStickers(dsh, card) {
  for (let batch = 0; batch < STICKERS / 20; batch++) {
    const pictures = Array.from({ length: 20 }, () => Buffer.concat([PIXEL, randomBytes(MB - PIXEL.length)]))
    const records = pictures.map((bytes) => create({ kind: 'sticker', card, picture: hash('sha256', bytes) }))
    await dsh.api('POST', 'sync', {
      cursor: null,
      records,
      pictures: pictures.map((bytes) => bytes.toString('base64')),
    })
  }
}

async function sevenDailies(dsh) {
  for (let day = 0; day < 7; day++) {
    await dsh.advance(DAY)
    const since = new Date(Date.now() + dsh.ahead - DAY / 2).toISOString()
    while (!(await dsh.api('GET', 'backups')).some(({ at }) => at > since)) await setTimeout(200)
  }
}

/** Erases while first turns are played one after another, and counts those that lacked their card or their memory. */
async function eraseWhileTalking(dsh, card, id) {
  const before = writtenBy(dsh)
  const turns = { all: 0, bare: 0 }
  const conversations = []
  for (let i = 0; i < 40; i++) conversations.push(await dsh.open(card))
  let time
  const erasing = timed(() => erase(dsh, id)).then((taken) => {
    time = taken
  })
  for (const conversation of conversations) {
    const { system, fresh } = await dsh.say(conversation, 'What do I play?')
    turns.all++
    if (!system.includes('Mo') || !fresh.includes('cello')) turns.bare++
    if (time) break
  }
  await erasing
  return { time, written: writtenBy(dsh) - before, turns: `${turns.bare} of ${turns.all}` }
}

async function withDsh(measure) {
  const dsh = await Dsh.start()
  await dsh.add({ kind: 'settings', reflect: false })
  const said = { kind: 'message', id: 'short', text: 'Oops' }
  const card = await addCard(dsh, { name: 'Mo' }, memory('Lin plays the cello', { pinned: true }), said)
  return measure(dsh, card).finally(() => dsh.stop())
}

const pictures = await withDsh(async (dsh, card) => {
  await addStickers(dsh, card)
  await sevenDailies(dsh)
  const { time, written, turns } = await eraseWhileTalking(dsh, card, 'short')
  return {
    '2,000 stickers of 1 MB: seven dailies, MB': sizeOf(join(dsh.dataDir, 'backups')),
    'Erasing one message there, ms': time,
    'Written for it, MB': written,
    'Turns meanwhile without card or memories': turns,
  }
})

const records = await withDsh(async (dsh, card) => {
  await fill(dsh, 100_000)
  await sevenDailies(dsh)
  await dsh.api('GET', 'health')
  const { time, turns } = await eraseWhileTalking(dsh, card, 'card')
  return {
    'Erasing a card of 100,000 records, with seven dailies, ms': time,
    'Turns of another card meanwhile without card or memories': turns,
  }
})

const backup = (cards) =>
  withDsh(async (dsh) => {
    await dsh.add(Array.from({ length: cards }, (_, i) => ({ kind: 'card', name: `Card ${i}` })))
    await dsh.api('GET', 'health')
    return timed(() => dsh.api('POST', 'backups'))
  })

const backups = { 'Backup of 300 cards, ms': await backup(300), 'Backup of 3,000 cards, ms': await backup(3000) }
printTable([{ ...pictures, ...records, ...backups }], ['Store'])
