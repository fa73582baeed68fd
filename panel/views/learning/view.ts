import type { View } from '../../shell/views.ts'

export default {
  id: 'learning',
  group: 'manage',
  order: 120,
  icon: 'sparkle',
  label: (t) => t('学习', 'Learning'),
  load: () => import('./learning.tsx'),
} satisfies View
