package scene

// maxCells bounds each side of a Sheet, so that a shader's integers can work out its edges.
const maxCells = 1 << 14

// A Sheet is how a texture is divided into the frames of an animation.
type Sheet struct{ Columns, Rows int32 }

var wholeTexture = Sheet{1, 1}

func newSheet(columns, rows int32) Sheet {
	return Sheet{min(max(columns, 1), maxCells), min(max(rows, 1), maxCells)}
}

// wrap brings a frame into the sheet, so that an animation need only count up.
func (s Sheet) wrap(frame int32) uint32 {
	if s == wholeTexture {
		return 0
	}
	frame %= s.Columns * s.Rows
	if frame < 0 {
		frame += s.Columns * s.Rows
	}
	return uint32(frame)
}
