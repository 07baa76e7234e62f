import { select } from 'd3-selection';
import { zoom, zoomIdentity, zoomTransform } from 'd3-zoom';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { boundsOf, type Point, type Scene } from './scene.js';

const MARGIN = { side: 28, top: 22, bottom: 52 };
const MAX_FITTED_SCALE = 1.2;

/** Pans and zooms `content` inside `frame`. A new set of nodes, or a new size, is fitted into view. */
export function useViewport(scene: Scene) {
  const frame = useRef<SVGSVGElement>(null);
  const content = useRef<SVGGElement>(null);
  const behaviour = useMemo(
    () =>
      zoom<SVGSVGElement, unknown>()
        .scaleExtent([0.15, 4])
        .clickDistance(4)
        .on('zoom', ({ transform }) => content.current?.setAttribute('transform', String(transform))),
    [],
  );
  const selection = () => select(frame.current!);

  function fit(): void {
    if (!frame.current) return;
    const { clientWidth, clientHeight } = frame.current;
    const { left, top, width, height } = boundsOf(scene);
    const room = { width: clientWidth - 2 * MARGIN.side, height: clientHeight - MARGIN.top - MARGIN.bottom };
    const scale = Math.max(0.15, Math.min(MAX_FITTED_SCALE, room.width / width, room.height / height));
    const fitted = zoomIdentity
      .translate(clientWidth / 2, MARGIN.top + room.height / 2)
      .scale(scale)
      .translate(-left - width / 2, -top - height / 2);
    selection().call(behaviour.transform, fitted);
  }

  useLayoutEffect(() => {
    selection().call(behaviour).on('dblclick.zoom', null);
    fit();
    const observer = new ResizeObserver(fit);
    observer.observe(frame.current!);
    return () => observer.disconnect();
  }, [scene.nodes.map(({ id }) => id).join()]);

  return {
    frame,
    content,
    fit,
    zoomBy: (factor: number) => void selection().call(behaviour.scaleBy, factor),
    reveal({ x, y }: Point): void {
      const [across, down] = zoomTransform(frame.current!).apply([x, y]);
      const isInView =
        across > 0 && across < frame.current!.clientWidth && down > 0 && down < frame.current!.clientHeight;
      if (!isInView) selection().call(behaviour.translateTo, x, y);
    },
  };
}
