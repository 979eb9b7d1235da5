package machine

import "unsafe"

func (m *Machine) runKernels() { resume((*byte)(unsafe.Pointer(&m.State))) }
