// Lighting at each vertex, as the fixed-function pipeline did it.
uniform float diffuse;
uniform float specular;
varying float light;

void main() {
    vec3 position = vec3(gl_ModelViewMatrix * gl_Vertex);
    vec3 normal = normalize(gl_NormalMatrix * gl_Normal);
    vec3 to_light = normalize(gl_LightSource[0].position.xyz - position);
    float glint = max(dot(reflect(-to_light, normal), normalize(-position)), 0.0);

    light = diffuse * max(dot(normal, to_light), 0.0) + specular * pow(glint, gl_FrontMaterial.shininess);
    gl_TexCoord[0] = gl_MultiTexCoord0;
    gl_Position = ftransform();
}
