import { t } from '../data/index.ts'
import { Icon, Segments } from '../ui/index.ts'
import { type Group, groupLabels, type View } from '../views/registry.ts'
import { navigate } from './navigation.ts'
import styles from './shell.module.css'

/** Wide, it lists every view under its group. Narrow, it shows the groups, and below them the views of one. */
export function Nav({ views, current }: { views: View[]; current: View }): JSX.Element {
  const groups = Map.groupBy(views, (view) => view.group)
  const labels = groupLabels()
  return (
    <>
      <div class={styles.groups}>
        <Segments<Group>
          label={t('分组', 'Groups')}
          value={current.group}
          options={Object.fromEntries([...groups.keys()].map((group) => [group, labels[group]]))}
          onChange={(group) => navigate(groups.get(group)?.[0]?.id ?? '')}
        />
      </div>
      <nav class={styles.nav} aria-label={t('念念', 'Keepsake')}>
        {[...groups].map(([group, members]) => (
          <div key={group} class={styles.group} data-group={group} data-current={group === current.group || undefined}>
            <small>{labels[group]}</small>
            {members.map(({ id, icon, label }) => (
              <button
                key={id}
                type="button"
                data-view={id}
                aria-current={id === current.id ? 'page' : undefined}
                onClick={() => navigate(id)}
              >
                <Icon name={icon} />
                {t(...label)}
              </button>
            ))}
          </div>
        ))}
      </nav>
    </>
  )
}
