package gltf

import (
	"bytes"
	"encoding/binary"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/textfile"
)

const exportHint = "export it again as glTF 2.0"

// corrupt is the error for a file that breaks the specification.
func corrupt(format string, args ...any) *diag.Diagnostic {
	return diag.Errorf(diag.Pos{}, format, args...).WithHint(exportHint)
}

// tooLarge is the error for a file that is past a limit.
func tooLarge(limit int, what string) error {
	return diag.Errorf(diag.Pos{}, "a model may have at most %d %s", limit, what).WithHint("simplify it, or split it into several files")
}

func isBinary(data []byte) bool { return bytes.HasPrefix(data, []byte("glTF")) }

// split returns the JSON of a file, and the buffer that follows it in a .glb.
func split(data []byte) (text, blob []byte, err error) {
	const header, framing = 12, 8 // A chunk starts with its length and its type.
	if !isBinary(data) {
		return textfile.Decode(data), nil, nil
	}
	if len(data) < header+framing || int64(binary.LittleEndian.Uint32(data[8:])) > int64(len(data)) {
		return nil, nil, corrupt("it is cut short")
	}
	if version := binary.LittleEndian.Uint32(data[4:]); version != 2 {
		return nil, nil, corrupt("it is version %d of glTF, and only 2 is read", version)
	}
	for rest := data[header:]; len(rest) >= framing && blob == nil; {
		length, kind := int64(binary.LittleEndian.Uint32(rest)), string(rest[4:framing])
		if length > int64(len(rest)-framing) {
			return nil, nil, corrupt("it is cut short")
		}
		switch chunk := rest[framing : framing+length]; {
		case text == nil && kind != "JSON":
			return nil, nil, corrupt("its first chunk is not JSON")
		case text == nil:
			text = chunk
		case kind == "BIN\x00":
			blob = chunk
		}
		rest = rest[framing+length:]
	}
	return textfile.Decode(bytes.TrimRight(text, "\x00")), blob, nil
}
