import { newestFirst, type Rec } from '../../core/records/schema.ts'
import { Refusal } from '../../core/refusal.ts'
import { find, listPage, PAGING } from './paging.ts'
import { type Call, defineTool, FIELD, need, readable } from './tool.ts'

const search = (call: Call, query: string): Rec<'sticker'>[] => find(call, query, ['sticker']) as Rec<'sticker'>[]

export const stickerTool = defineTool({
  name: 'persona_sticker',
  describe: (t) =>
    t(
      '你的表情包，偶尔发一张。list；search(query)；send(id 或 query)，图片会自己显示出来。',
      'Your stickers; use sparingly. list; search(query); send(id or query): the picture shows by itself.',
    ),
  isOn: (card) => card.stickers,
  fields: { id: FIELD.id, query: FIELD.line, ...PAGING },
  actions: {
    list: { run: (call, args) => listPage(call, call.shelf.seenBy('asked', 'sticker').sort(newestFirst), args) },
    search: { run: (call, args) => listPage(call, search(call, need(args, 'query')), args) },
    send: {
      run(call, args) {
        const { shelf, t } = call
        const { query } = args
        const sticker =
          args.id || !query
            ? readable(call, need(args, 'id'), 'sticker')
            : (shelf.seenBy('asked', 'sticker').find(({ name }) => name === query) ?? search(call, query)[0])
        if (!sticker?.picture)
          throw new Refusal('not-found', 'query：没有这样的表情包', 'query: there is no such sticker')
        call.sent = sticker
        // The page finds the picture by this hash, which no port or host name can make stale.
        return `${t('已发出，不用再贴图或描述它：', 'Sent; do not link or describe it: ')}[${sticker.id}] ${sticker.name}\npicture:${sticker.picture}`
      },
    },
  },
})
