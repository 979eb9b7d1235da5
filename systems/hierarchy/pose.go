package hierarchy

import "github.com/tnxrun/tnx/storage"

// A pose is two halves: the rows of a position, and then those of a rotation.
const (
	position, rotation, halves = 0, 1, 2
	firstRotation, poseRows    = 3, 7
)

// firstRow has that of each half, and then the end of the last.
var firstRow = [halves + 1]int{0, firstRotation, poseRows}

// A Pose is where a type keeps its entities' position x, y, z and quaternion x, y, z, w. A child
// gets the halves that it has. A parent with no position is not followed, and one with no rotation is not turned.
type Pose struct {
	Rows [poseRows]*storage.Row
	// Presence has, for the position and for the rotation, a bool row if only some entities have it.
	Presence [halves]*storage.Row
}

func halfOf(row int) int { return min(row/firstRotation, rotation) }

func (p *Pose) empty() bool { return p.Rows[0] == nil && p.Rows[firstRotation] == nil }

func (p *Pose) optional() bool { return p.Presence != [halves]*storage.Row{} }

// has reports whether the entity in a lane has one half.
func (p *Pose) has(half int, c *storage.Chunk, lane int) bool {
	return p.Rows[firstRow[half]] != nil && (p.Presence[half] == nil || c.Peek(p.Presence[half])[lane] != 0)
}
