import type { JSX } from 'preact'
import { request, requestJson } from '../../../src/core/request.ts'
import type { FilesReply } from '../../../src/host/contract.ts'
import { api, useData } from '../../data/api.ts'
import { formatSize, t } from '../../data/language.ts'
import { IconButton } from '../../ui/button.tsx'
import { confirm } from '../../ui/dialog.tsx'
import { DropZone, FileButton, useIntake } from '../../ui/files.tsx'
import { Hint, Setting, Spacer, Toolbar } from '../../ui/layout.tsx'
import { Await, Empty } from '../../ui/states.tsx'
import { attempt } from '../../ui/toast.tsx'

export function SharedFiles({ card }: { card: string }): JSX.Element {
  const base = `cards/${encodeURIComponent(card)}`
  const pathOf = (name: string): string => `${base}/file?${new URLSearchParams({ name })}`
  const loaded = useData(() => requestJson<FilesReply>('GET', `${base}/files`), [card])
  const { take, refusals } = useIntake(async (file) => {
    await api.sync()
    await request(pathOf(file.name), { method: 'PUT', body: file })
    loaded.reload()
  })

  async function remove(name: string): Promise<void> {
    const isSure = await confirm({
      title: t(`删除「${name}」？`, `Delete ${name}?`),
      body: t(
        '文件会直接从磁盘上删掉，不进回收站。',
        'The file is deleted from the disk, and does not go to the trash.',
      ),
      action: t('删除', 'Delete'),
      danger: true,
    })
    if (isSure) await request(pathOf(name), { method: 'DELETE' }).then(loaded.reload)
  }

  function list({ folder, files }: FilesReply): JSX.Element {
    return (
      <>
        {files.map(({ name, size }) => (
          <Setting key={name} label={name} hint={formatSize(size)}>
            <a href={`/keepsake/api/${pathOf(name)}`} download={name}>
              {t('下载', 'Download')}
            </a>
            <IconButton icon="trash" label={t('删除', 'Delete')} onClick={() => attempt(() => remove(name))} />
          </Setting>
        ))}
        {files.length === 0 && <Empty icon="file" title={t('还没有共享文件', 'No shared files yet')} />}
        <Hint>{t(`也可以直接放进这个文件夹：${folder}`, `You can also put them straight into ${folder}`)}</Hint>
      </>
    )
  }

  return (
    <DropZone label={t('松手添加文件', 'Drop to share')} onFiles={take}>
      <Toolbar>
        <Hint>{t('放在这里的文件，角色都能读到。', 'The character can read the files that you put here.')}</Hint>
        <Spacer />
        <FileButton primary multiple icon="plus" onFiles={take}>
          {t('添加', 'Add')}
        </FileButton>
      </Toolbar>
      {refusals}
      <Await loaded={loaded}>{list}</Await>
    </DropZone>
  )
}
