/** In CSS pixels, with the device pixels to each. */
export interface SurfaceSize {
  readonly width: number;
  readonly height: number;
  readonly ratio: number;
}

/**
 * Reports an element's size now and whenever it or the pixel ratio changes, until `signal` aborts.
 * A hidden element, such as a pane behind another tab, is not reported.
 */
export function watchSize(
  element: HTMLElement,
  onSize: (size: SurfaceSize) => void,
  signal: AbortSignal,
): void {
  let last: SurfaceSize | undefined;
  const report = (): void => {
    const { clientWidth: width, clientHeight: height } = element;
    const ratio = devicePixelRatio;
    const isSame = last?.width === width && last.height === height && last.ratio === ratio;
    if (isSame || width === 0 || height === 0) return;
    last = { width, height, ratio };
    onSize(last);
  };
  // Moving the window to another screen changes the ratio and not the size.
  const followRatio = (): void => {
    const query = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    query.addEventListener('change', followRatio, { once: true, signal });
    report();
  };
  const observer = new ResizeObserver(report);
  observer.observe(element);
  signal.addEventListener('abort', () => observer.disconnect());
  followRatio();
}
