import type { View } from '../../shell/views.ts'

export default {
  id: 'desk',
  group: 'memory',
  order: 70,
  icon: 'desk',
  label: (t) => t('书桌', 'Desk'),
  load: () => import('./desk.tsx'),
} satisfies View
