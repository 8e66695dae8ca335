// Where a mouse or a finger is, and whether it has tapped or dragged.

const TAP = 6; // Pixels. A pointer that travels further is dragging.

export function placeIn(element, { clientX, clientY }) {
  const { left, top } = element.getBoundingClientRect();
  return [clientX - left, clientY - top];
}

/** Tell whether a pointer is still where it was at the event `down`. */
export const isTap = (down, { clientX, clientY }) =>
  Math.hypot(clientX - down.clientX, clientY - down.clientY) < TAP;
