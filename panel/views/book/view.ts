import type { View } from '../../shell/views.ts'

export default {
  id: 'book',
  group: 'explore',
  order: 90,
  icon: 'book',
  label: (t) => t('记忆之书', 'Book'),
  load: () => import('./book.tsx'),
} satisfies View
