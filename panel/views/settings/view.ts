import type { View } from '../../shell/views.ts'

export default {
  id: 'settings',
  group: 'manage',
  order: 150,
  icon: 'settings',
  label: (t) => t('参数', 'Settings'),
  cardless: true,
  load: () => import('./settings.tsx'),
} satisfies View
