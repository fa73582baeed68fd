import type { View } from '../../shell/views.ts'

export default {
  id: 'app',
  group: 'manage',
  order: 160,
  icon: 'expand',
  label: (t) => t('应用与卸载', 'App & uninstall'),
  cardless: true,
  load: () => import('./app-view.tsx'),
} satisfies View
