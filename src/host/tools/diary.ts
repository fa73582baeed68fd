import { messageId } from '../../core/ids.ts'
import { Day, newestFirst } from '../../core/records.ts'
import { localDay } from '../../core/time.ts'
import { withHistory } from './memory-digging.ts'
import { listPage, PAGING } from './paging.ts'
import { moveToTrash, report } from './results.ts'
import { defineTool, FIELD, need, readable } from './tool.ts'

export const diaryTool = defineTool({
  name: 'persona_diary',
  describe: (t) =>
    t(
      '你的日记。write(text 用第一人称写一个片刻；day 默认今天)；list；read(id 或 day)；delete(id)。',
      'Your diary. write(text: one moment, first person; day defaults to today); list; read(id or day); delete(id).',
    ),
  fields: { id: FIELD.id, text: FIELD.text, title: FIELD.line, day: Day, offset: PAGING.offset },
  actions: {
    write: {
      writes: 'all',
      run(call, args) {
        const { host, shelf, card, turn, conversation, t } = call
        const text = need(args, 'text').trim()
        const { title, day = localDay(call.now, call.zone) } = args
        const same = shelf.live('diary').find((entry) => entry.day === day && entry.text === text)
        if (same) return report(call, t('这一篇已经写过了。', 'That entry is already there.'), same)
        const origin = { thread: conversation, project: turn.project, sources: [messageId(card.id, turn.id, 'user')] }
        return report(
          call,
          t('写好了。', 'Written.'),
          host.add({ kind: 'diary', card: card.id, by: 'model', text, title, day, ...origin }),
        )
      },
    },
    list: {
      run: (call, args) =>
        listPage(
          call,
          call.shelf
            .all('diary')
            .filter((entry) => call.shelf.isRecallable(entry))
            .sort(newestFirst),
          args,
        ),
    },
    read: {
      run(call, args) {
        if (args.id || !args.day) return withHistory(call, readable(call, need(args, 'id'), 'diary'), args)
        return listPage(
          call,
          call.shelf.all('diary').filter((entry) => entry.day === args.day && call.shelf.isRecallable(entry)),
          args,
        )
      },
    },
    delete: { writes: 'all', run: (call, args) => moveToTrash(call, need(args, 'id'), 'diary') },
  },
})
