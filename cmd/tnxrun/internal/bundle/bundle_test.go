package bundle

import (
	"bytes"
	"debug/pe"
	"encoding/binary"
	"image"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/tc-hib/winres"

	"github.com/tnxrun/tnx/framework/schema"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func exported(r *Runner) []byte {
	var out bytes.Buffer
	must(Write(&out, r, Game{
		Manifest: Manifest{Title: "Camp"}, Version: "1.2.0", Icon: image.NewNRGBA(image.Rect(0, 0, 16, 16)),
		Sources: []*schema.Mod{{Name: "m", Files: fstest.MapFS{"mod.toml": {Data: []byte("hello")}}}}, Skip: func(*schema.Mod, string) bool { return false },
	}))
	return out.Bytes()
}

// manifestIn returns the mod.toml of an executable's game, or "".
func manifestIn(t *testing.T, program []byte) (string, error) {
	t.Helper()
	name := filepath.Join(t.TempDir(), "game")
	if err := os.WriteFile(name, program, 0o666); err != nil {
		t.Fatal(err)
	}
	b, err := Open(name)
	if b == nil {
		return "", err
	}
	data, _ := fs.ReadFile(b.Files, "m/mod.toml")
	return string(data), b.Close()
}

// consoleProgram returns the headers of a Windows program, and one empty section.
func consoleProgram() []byte {
	const headerAt, block, page = 0x40, 0x200, 0x1000
	data := binary.LittleEndian.AppendUint32(append([]byte("MZ"), make([]byte, headerPointer-2)...), headerAt)
	for _, part := range []any{
		[]byte("PE\x00\x00"),
		pe.FileHeader{Machine: pe.IMAGE_FILE_MACHINE_AMD64, NumberOfSections: 1, SizeOfOptionalHeader: uint16(binary.Size(pe.OptionalHeader64{}))},
		pe.OptionalHeader64{
			Magic: 0x20b, SectionAlignment: page, FileAlignment: block, SizeOfImage: 2 * page, SizeOfHeaders: block,
			Subsystem: pe.IMAGE_SUBSYSTEM_WINDOWS_CUI, NumberOfRvaAndSizes: 16,
		},
		pe.SectionHeader32{VirtualSize: block, VirtualAddress: page, SizeOfRawData: block, PointerToRawData: block},
	} {
		data = must(binary.Append(data, binary.LittleEndian, part))
	}
	return append(data, make([]byte, 2*block-len(data))...)
}

func TestAWindowsGameIsAGUIProgramWithAnIconAndCanBeSigned(t *testing.T) {
	program := exported(&Runner{System: Windows, data: consoleProgram()})
	if header := must(pe.NewFile(bytes.NewReader(program))).OptionalHeader.(*pe.OptionalHeader64); header.Subsystem != pe.IMAGE_SUBSYSTEM_WINDOWS_GUI {
		t.Errorf("the subsystem is %d", header.Subsystem)
	}
	if _, err := must(winres.LoadFromEXE(bytes.NewReader(program))).GetIcon(winres.ID(1)); err != nil {
		t.Error(err)
	}
	signed := slices.Concat(program, make([]byte, 8-len(program)%8))
	binary.LittleEndian.PutUint32(signed[wordAt(bytes.NewReader(signed), headerPointer)+signatureOffset:], uint32(len(signed)))
	if got, err := manifestIn(t, append(signed, "a signature"...)); got != "hello" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestDamageIsAnError(t *testing.T) {
	program := exported(&Runner{data: []byte("a runner")})
	if !bytes.Equal(program, exported(&Runner{data: []byte("a runner")})) {
		t.Error("two exports differ")
	}
	if got, err := manifestIn(t, program); got != "hello" || err != nil {
		t.Fatalf("got %q, %v", got, err)
	}
	for i := range lengthSize {
		damaged := bytes.Clone(program)
		damaged[len(damaged)-len(magic)-1-i] ^= 0xff
		if got, err := manifestIn(t, damaged); got != "hello" && err == nil {
			t.Errorf("with byte %d of the length changed, got %q and no error", i, got)
		}
	}
}
