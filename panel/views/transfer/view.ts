import type { View } from '../../shell/views.ts'

export default {
  id: 'transfer',
  group: 'manage',
  order: 130,
  icon: 'archive',
  label: (t) => t('导入与备份', 'Import & backups'),
  cardless: true,
  load: () => import('./transfer.tsx'),
} satisfies View
