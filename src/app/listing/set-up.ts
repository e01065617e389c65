import { findPhotosWith } from '../../workflows/listing/photos';
import { project } from '../project';

export function setUpListings(): void {
  findPhotosWith((nodeId) => project.peek().tree.get(nodeId)?.photos ?? []);
}
