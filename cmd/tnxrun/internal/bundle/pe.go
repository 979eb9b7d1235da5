package bundle

import (
	"bytes"
	"debug/pe"
	"encoding/binary"
	"fmt"
	"io"

	"github.com/tc-hib/winres"
	"github.com/tc-hib/winres/version"
)

// Places in a Windows executable: of the offset of its PE header, and from that header on, of the
// subsystem and of a 64-bit program's signature.
const (
	headerPointer   = 0x3c
	subsystemOffset = 24 + 68
	signatureOffset = 24 + 112 + 8*pe.IMAGE_DIRECTORY_ENTRY_SECURITY
)

// forWindows gives a runner the game's icon and properties, and unless it is to have a console makes it a GUI program.
func forWindows(runner []byte, g Game) ([]byte, error) {
	resources, err := winres.LoadFromEXE(bytes.NewReader(runner))
	if err != nil {
		resources = &winres.ResourceSet{} // A runner has none, unless its maker has added some.
	}
	var info version.Info
	info.SetFileVersion(g.Version)
	info.SetProductVersion(g.Version)
	for _, key := range []string{version.ProductName, version.FileDescription} {
		_ = info.Set(version.LangNeutral, key, g.Title) // It fails only for a NUL, which a title does not have.
	}
	resources.SetVersionInfo(info)
	if g.Icon != nil {
		icon, err := winres.NewIconFromResizedImage(g.Icon, nil)
		if err == nil {
			err = resources.SetIcon(winres.ID(1), icon)
		}
		if err != nil {
			return nil, fmt.Errorf("cannot make the icon: %w", err)
		}
	}
	var out bytes.Buffer
	if err := resources.WriteToEXE(&out, bytes.NewReader(runner), winres.WithAuthenticode(winres.RemoveSignature)); err != nil {
		return nil, fmt.Errorf("cannot add resources to the runner: %w", err)
	}
	program := out.Bytes()
	if !g.Console { // WriteToEXE has checked the headers.
		binary.LittleEndian.PutUint16(program[wordAt(bytes.NewReader(program), headerPointer)+subsystemOffset:], pe.IMAGE_SUBSYSTEM_WINDOWS_GUI)
	}
	return program, nil
}

// unsignedSize returns where a Windows signature starts, or for any other file its size.
func unsignedSize(file io.ReaderAt, size int64) int64 {
	const dosMagic = 'M' | 'Z'<<8
	if wordAt(file, 0)&0xffff != dosMagic {
		return size
	}
	if start := wordAt(file, wordAt(file, headerPointer)+signatureOffset); start > 0 && start < size {
		return start
	}
	return size
}

// wordAt returns 0 for four bytes that are not in the file.
func wordAt(file io.ReaderAt, offset int64) int64 {
	var word [4]byte
	if _, err := file.ReadAt(word[:], offset); err != nil {
		return 0
	}
	return int64(binary.LittleEndian.Uint32(word[:]))
}
