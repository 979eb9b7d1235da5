package gl

import (
	"slices"
	"strings"
	"testing"

	"github.com/tnxrun/tnx/plugins/render/scene"
)

func TestDialect(t *testing.T) {
	for found, want := range map[string]string{
		"OpenGL ES 3.0 Mesa": "300 es", "4.1 Metal - 88": "330 core", "3.3.0 NVIDIA": "330 core",
		"3.2.0 NVIDIA": "version 150", "3.1 Mesa": "", "OpenGL ES 2.0": "", "": "",
	} {
		got, err := dialect(found)
		if (err != nil) != (want == "") || !strings.Contains(got, want) || err != nil && !strings.Contains(err.Error(), Needed) {
			t.Errorf("%q gives %q and %v", found, got, err)
		}
	}
}

func TestRectanglesCoverTheirSpansOnce(t *testing.T) {
	spans := []scene.Span{{First: 3, End: 9}, {First: 2048, End: 2304}, {First: 500, End: 2048}, {First: 3072, End: 3584}}
	got, want, calls := make([]int, 4096), make([]int, 4096), 0
	for _, span := range spans {
		copy(want[span.First:], slices.Repeat([]int{1}, span.End-span.First))
	}
	eachRectangle(spans, func(first int, x, y, width, height uintptr) {
		calls++
		if first != int(y)*perRow+int(x)/texelsEach || height > 1 && int(width) != perRow*texelsEach {
			t.Errorf("the rectangle at %d, %d does not lie as the instances from %d do", x, y, first)
		}
		for i := range int(width*height) / texelsEach {
			got[first+i]++
		}
	})
	if !slices.Equal(got, want) || calls != 5 {
		t.Errorf("%d rectangles cover the wrong instances, or are too many", calls)
	}
}
