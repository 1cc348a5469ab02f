// Passes the surface on, in the model's own space, to be lit at each fragment.
varying vec3 position;
varying vec3 normal;

void main() {
    position = gl_Vertex.xyz;
    normal = gl_Normal;
    gl_TexCoord[0] = gl_MultiTexCoord0;
    gl_Position = ftransform();
}
