import { lineOf } from '../../core/prompt/lines.ts'
import { Day, newestFirst, oldestFirst, type Rec } from '../../core/records/schema.ts'
import { localDay } from '../../core/time.ts'
import { withHistory } from './memory-digging.ts'
import { originOf } from './origin.ts'
import { listPage, PAGING, textPage } from './paging.ts'
import { moveToTrash, report } from './results.ts'
import { type Call, defineTool, FIELD, need, readable } from './tool.ts'

const entriesOf = ({ shelf }: Call, day: string | undefined): Rec<'diary'>[] =>
  shelf.all('diary').filter((entry) => (!day || entry.day === day) && shelf.isRecallable(entry))

export const diaryTool = defineTool({
  name: 'persona_diary',
  describe: (t) =>
    t(
      '你的日记。write(text 用第一人称写一个片刻；day 默认今天)；list；read(id 或 day)；delete(id)。',
      'Your diary. write(text: one moment, first person; day defaults to today); list; read(id or day); delete(id).',
    ),
  fields: { id: FIELD.id, text: FIELD.text, title: FIELD.line, tags: FIELD.lines, day: Day, ...PAGING },
  actions: {
    write: {
      writes: 'all',
      keeps: true,
      run(call, args) {
        const { host, card, t } = call
        const text = need(args, 'text').trim()
        const { title, tags, day = localDay(call.now, call.zone) } = args
        const same = entriesOf(call, day).find((entry) => entry.text === text)
        if (same) return report(call, t('这一篇已经写过了。', 'That entry is already there.'), same)
        return report(
          call,
          t('写好了。', 'Written.'),
          host.add({ kind: 'diary', card: card.id, by: 'model', text, title, tags, day, ...originOf(call, text) }),
        )
      },
    },
    list: { run: (call, args) => listPage(call, entriesOf(call, args.day).sort(newestFirst), args) },
    read: {
      run(call, args) {
        if (args.id || !args.day) return withHistory(call, readable(call, need(args, 'id'), 'diary'), args)
        const entries = entriesOf(call, args.day).sort(oldestFirst)
        if (entries.length === 0) return call.t('这一天没有日记。', 'There is no entry for that day.')
        for (const entry of entries) call.shown.push(entry)
        return textPage(call, entries.map((entry) => lineOf(entry, call)).join('\n'), args)
      },
    },
    delete: { writes: 'all', run: (call, args) => moveToTrash(call, need(args, 'id'), 'diary') },
  },
})
