import { useMemo } from 'preact/hooks';
import type { Address } from '../address.js';
import { Canvas } from '../graph/canvas.js';
import { cardOf, layeredScene } from '../graph/cards.js';
import { Notice, Page, Pending } from '../parts/page.js';
import { useView } from '../session.js';

/** The symbols that an answer cites, one a line in the address, and how they depend on each other. */
export function CitedPage({ subject }: Address) {
  const view = useView('cited', { names: subject.split('\n') });
  const { data } = view;
  const scene = useMemo(() => {
    const items = new Map(data?.citations.map(({ item }) => [item.id, item]));
    return (
      data &&
      layeredScene(
        [...items.values()].map((item) => cardOf(item)),
        data.links,
      )
    );
  }, [data]);
  return (
    <Page trail={[{ label: 'Cited symbols' }]}>
      {!scene ? (
        <Pending {...view} />
      ) : scene.nodes.length > 0 ? (
        <Canvas scene={scene} />
      ) : (
        <Notice title="None of these symbols is in the index" />
      )}
    </Page>
  );
}
