package gltf

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/tnxrun/tnx/framework/diag"
)

// A File is a glTF document whose indices are all in range. It is not safe for concurrent use.
type File struct {
	doc  *document
	blob []byte
	read func(uri string) ([]byte, error)
	// buffers and numbers have what has been read of the document's buffers and accessors.
	buffers map[ref][]byte
	numbers map[ref][]float32
	// fetched counts the bytes of the buffers, and decoded the numbers that accessors have given.
	fetched, decoded int
	skipped          map[string]bool
}

// Open reads a .gltf or a .glb file. It will call read for the other files that are needed, with their URIs as they are written.
func Open(data []byte, read func(uri string) ([]byte, error)) (*File, error) {
	text, blob, err := split(data)
	if err != nil {
		return nil, err
	}
	doc, err := parse(text, !isBinary(data))
	if err != nil {
		return nil, err
	}
	f := &File{doc: doc, blob: blob, read: read, buffers: map[ref][]byte{}, numbers: map[ref][]float32{}, skipped: map[string]bool{}}
	if err := f.checkExtensions(); err != nil {
		return nil, err
	}
	return f, doc.check()
}

// skip notes a sort of thing that the file has, and that is not drawn.
func (f *File) skip(what string) {
	const most = 20
	if len(f.skipped) < most {
		f.skipped[what] = true
	}
}

// Skipped lists what has been passed over in the parts of the file that have been read.
func (f *File) Skipped() []string { return slices.Sorted(maps.Keys(f.skipped)) }

// extensions has those that are read, and those that have nothing to draw.
var extensions = []string{
	"KHR_mesh_quantization", "KHR_texture_transform", "KHR_materials_unlit", "KHR_materials_emissive_strength",
	"KHR_materials_pbrSpecularGlossiness", "EXT_texture_webp", "EXT_mesh_gpu_instancing", "KHR_xmp", "KHR_xmp_json_ld",
}

// extensionHints says how to export a file without an extension.
var extensionHints = map[string]string{
	"KHR_draco_mesh_compression": "export it without Draco: in Blender, uncheck Data > Compression",
	"EXT_meshopt_compression":    "export it without compression: run gltfpack without -c",
	"KHR_meshopt_compression":    "export it without compression: run gltfpack without -c",
	"KHR_texture_basisu":         "export its textures as PNG, JPEG or WebP, and not as KTX2",
	"KHR_lights_punctual":        "export it without lights: in Blender, uncheck Include > Punctual Lights",
}

func (f *File) checkExtensions() error {
	lacking := slices.DeleteFunc(f.doc.ExtensionsRequired, func(name string) bool { return slices.Contains(extensions, name) })
	if len(lacking) > 0 {
		d := diag.Errorf(diag.Pos{}, "it requires the extension %.80s, which is not supported", lacking[0])
		if len(lacking) > 1 {
			d.Message += fmt.Sprintf(", nor is %.400s", strings.Join(lacking[1:], " or "))
		}
		return d.WithHint(cmp.Or(extensionHints[lacking[0]], "export it without that extension"))
	}
	for _, name := range f.doc.ExtensionsUsed {
		if !slices.Contains(extensions, name) {
			f.skip(fmt.Sprintf("%.80s", name))
		}
	}
	return nil
}

// fetch returns the bytes that the URI of an item of some list has in it, or names.
func (f *File) fetch(uri, list string, index int) ([]byte, error) {
	if uri == "" {
		return nil, corrupt("%s[%d] has no data", list, index)
	}
	if !strings.HasPrefix(uri, "data:") {
		return f.read(uri)
	}
	_, encoded, found := strings.Cut(uri, ";base64,")
	if unescaped, err := url.PathUnescape(encoded); err == nil {
		encoded = unescaped
	}
	data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(encoded, "=\r\n"))
	if !found || err != nil {
		return nil, corrupt("the data URI of %s[%d] is not in base64", list, index)
	}
	return data, nil
}

// view returns the bytes of a buffer view.
func (f *File) view(r ref) ([]byte, error) {
	v := f.doc.BufferViews[r.index()]
	data, err := f.buffer(v.Buffer)
	if err != nil {
		return nil, err
	}
	end := int64(v.ByteOffset) + int64(v.ByteLength)
	if end > int64(len(data)) {
		return nil, corrupt("bufferViews[%d] ends at byte %d, and its buffer has only %d", r.index(), end, len(data))
	}
	return data[v.ByteOffset:end], nil
}

// maxBufferBytes bounds all of a file's buffers, which may each name one large file in another way.
const maxBufferBytes = 256 << 20

func (f *File) buffer(r ref) ([]byte, error) {
	if data, known := f.buffers[r]; known {
		return data, nil
	}
	uri := f.doc.Buffers[r.index()].URI
	if uri == "" && f.blob != nil {
		return f.blob, nil
	}
	data, err := f.fetch(uri, "buffers", r.index())
	if err != nil {
		return nil, err
	}
	f.buffers[r], f.fetched = data, f.fetched+len(data)
	if f.fetched > maxBufferBytes {
		return nil, tooLarge(maxBufferBytes, "bytes in its buffers")
	}
	return data, nil
}
