import { useBox } from "../api/live-box.ts";

export function GroundingPanel() {
  return <aside className="grounding">{useBox().researchQuestion}</aside>;
}
