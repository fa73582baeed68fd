import * as v from 'valibot'
import { LIBRARY_TYPES } from '../../core/records/kinds.ts'
import { newestFirst, type Rec } from '../../core/records/schema.ts'
import { withHistory } from './memory-digging.ts'
import { find, listPage, PAGING } from './paging.ts'
import { addOnce, moveToTrash, report } from './results.ts'
import { defineTool, FIELD, need, readable } from './tool.ts'

const ofType =
  (type: string | undefined) =>
  (record: Rec): boolean =>
    record.kind === 'library' && (!type || record.type === type)

export const libraryTool = defineTool({
  name: 'persona_library',
  describe: (t) => t('你的资料库：梗、知识、资料。', 'Your library: in-jokes, knowledge, references.'),
  fields: {
    id: FIELD.id,
    query: FIELD.text,
    title: FIELD.line,
    text: FIELD.text,
    type: v.picklist(LIBRARY_TYPES),
    tags: FIELD.lines,
    url: FIELD.line,
    ...PAGING,
  },
  unlisted: ['tags', 'limit'],
  actions: {
    search: {
      run: (call, args) => listPage(call, find(call, need(args, 'query'), ['library'], ofType(args.type)), args),
    },
    get: { run: (call, args) => withHistory(call, readable(call, need(args, 'id'), 'library'), args) },
    add: {
      writes: 'all',
      keeps: true,
      run(call, args) {
        const { card, t } = call
        const { title, type, tags, url } = args
        const item = { card: card.id, by: 'model', title, text: need(args, 'text'), type, tags, url } as const
        return addOnce(
          call,
          { kind: 'library', ...item },
          t('收好了。', 'Added.'),
          t('资料库里已经有了。', 'The library already has it.'),
        )
      },
    },
    update: {
      writes: 'all',
      keeps: true,
      run(call, args) {
        const { title, text, type, tags, url } = args
        const item = readable(call, need(args, 'id'), 'library')
        return report(call, call.t('改好了。', 'Updated.'), call.store.update(item, { title, text, type, tags, url }))
      },
    },
    delete: { writes: 'all', run: (call, args) => moveToTrash(call, need(args, 'id'), 'library') },
    list: {
      run: (call, args) =>
        listPage(call, call.shelf.seenBy('asked', 'library').filter(ofType(args.type)).sort(newestFirst), args),
    },
  },
})
