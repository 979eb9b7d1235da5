package gl

// An enum is one of OpenGL's named constants.
type enum uint32

const (
	triangles, triangleStrip, lessOrEqual       enum = 0x0004, 0x0005, 0x0203
	one, oneMinusSourceAlpha, functionAdd       enum = 1, 0x0303, 0x8006
	clockwise, anticlockwise                    enum = 0x0900, 0x0901
	cullFace, depthTest, stencilTest            enum = 0x0B44, 0x0B71, 0x0B90
	blend, scissorTest, viewport                enum = 0x0BE2, 0x0C11, 0x0BA2
	maxTextureSize, texture2D                   enum = 0x0D33, 0x0DE1
	unsignedByte, unsignedInt, float            enum = 0x1401, 0x1405, 0x1406
	rgba, rgba8, rgbaInteger, rgba32UI          enum = 0x1908, 0x8058, 0x8D99, 0x8D70
	depth24, version                            enum = 0x81A6, 0x1F02
	textureArray, textureArrayBinding           enum = 0x8C1A, 0x8C1D
	nearest, short                              enum = 0x2600, 0x1402
	magFilter, minFilter                        enum = 0x2800, 0x2801
	texture0, activeTexture                     enum = 0x84C0, 0x84E0
	arrayBuffer, elementBuffer                  enum = 0x8892, 0x8893
	streamDraw, staticDraw                      enum = 0x88E0, 0x88E4
	fragmentShader, vertexShader, linkStatus    enum = 0x8B30, 0x8B31, 0x8B82
	framebuffer, renderbuffer, complete         enum = 0x8D40, 0x8D41, 0x8CD5
	colorAttachment, depthAttachment            enum = 0x8CE0, 0x8D00
	attachmentType, attachmentName, textureType enum = 0x8CD0, 0x8CD1, 0x1702
	framebufferBinding, renderbufferBinding     enum = 0x8CA6, 0x8CA7
	programBinding, vertexArrayBinding          enum = 0x8B8D, 0x85B5
	arrayBufferBinding, textureBinding          enum = 0x8894, 0x8069
	blendSourceColor, blendDestinationColor     enum = 0x80C9, 0x80C8
	blendSourceAlpha, blendDestinationAlpha     enum = 0x80CB, 0x80CA
	blendEquationColor, blendEquationAlpha      enum = 0x8009, 0x883D
	unsignedShort, depthComponent, linear       enum = 0x1403, 0x1902, 0x2601
	wrapS, wrapT, clampToEdge                   enum = 0x2802, 0x2803, 0x812F
	compareMode, compareFunction                enum = 0x884C, 0x884D
	compareToTexture, drawFramebuffer, colorBit enum = 0x884E, 0x8CA9, 0x4000
	colorBuffer, depthBuffer                    enum = 0x1800, 0x1801
)
