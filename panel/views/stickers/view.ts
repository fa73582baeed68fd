import type { View } from '../../shell/views.ts'

export default {
  id: 'stickers',
  group: 'character',
  order: 30,
  icon: 'sticker',
  label: (t) => t('表情包', 'Stickers'),
  load: () => import('./stickers.tsx'),
} satisfies View
