#pragma once

#include <string_view>

#include "shader/source/tokens.h"

/// These are GLSL's own words, as lists for `is_one_of`.
namespace weft::glsl::words {

/// These are keywords and reserved words that some version, of desktop or ES, lets an author use as a name.
inline constexpr std::string_view sometimes_keywords =
    "centroid invariant flat smooth noperspective layout patch sample subroutine precise shared buffer coherent "
    "volatile restrict readonly writeonly resource uint uvec2 uvec3 uvec4 lowp mediump highp precision case superp "
    "common partition active filter packed row_major input output atomic_uint image1D image2D image3D imageCube "
    "imageBuffer samplerBuffer";

/// These are the functions of GLSL 1.10 that core GLSL still has.
inline constexpr std::string_view first_functions =
    "radians degrees sin cos tan asin acos atan pow exp log exp2 log2 sqrt inversesqrt abs sign floor ceil fract mod "
    "min max clamp mix step smoothstep length distance dot cross normalize faceforward reflect refract matrixCompMult "
    "lessThan lessThanEqual greaterThan greaterThanEqual equal notEqual any all not dFdx dFdy fwidth";

/// These are the functions that 1.20 to 3.30 added.
inline constexpr std::string_view later_functions =
    "outerProduct transpose determinant inverse sinh cosh tanh asinh acosh atanh trunc round roundEven modf isnan "
    "isinf floatBitsToInt floatBitsToUint intBitsToFloat uintBitsToFloat texture textureSize textureProj textureLod "
    "textureOffset texelFetch texelFetchOffset textureProjOffset textureLodOffset textureProjLod textureProjLodOffset "
    "textureGrad textureGradOffset textureProjGrad textureProjGradOffset EmitVertex EndPrimitive";

/// These functions came with 4.00 or later.
inline constexpr std::string_view newest_functions =
    "fma frexp ldexp packHalf2x16 unpackHalf2x16 packUnorm2x16 unpackUnorm2x16 packSnorm2x16 unpackSnorm2x16 "
    "packUnorm4x8 unpackUnorm4x8 packSnorm4x8 unpackSnorm4x8 bitfieldExtract bitfieldInsert bitfieldReverse bitCount "
    "findLSB findMSB uaddCarry usubBorrow umulExtended imulExtended textureGather textureGatherOffset "
    "textureGatherOffsets textureQueryLod textureQueryLevels textureSamples interpolateAtCentroid interpolateAtSample "
    "interpolateAtOffset dFdxFine dFdyFine fwidthFine dFdxCoarse dFdyCoarse fwidthCoarse barrier";

inline bool is_function(std::string_view name) {
    return is_one_of(name, first_functions) || is_one_of(name, later_functions) || is_one_of(name, newest_functions);
}

inline constexpr std::string_view common_variables =
    "gl_Position gl_PointSize gl_ClipDistance gl_VertexID gl_InstanceID gl_FragCoord gl_FrontFacing gl_PointCoord "
    "gl_FragDepth gl_FragColor gl_PrimitiveID gl_InvocationID gl_TessCoord gl_TessLevelOuter gl_TessLevelInner";

inline constexpr std::string_view common_types =
    "void bool int uint float vec2 vec3 vec4 ivec2 ivec3 ivec4 uvec2 uvec3 uvec4 bvec2 bvec3 bvec4 mat2 mat3 mat4 "
    "sampler2D sampler2DShadow";

inline constexpr std::string_view common_keywords =
    "uniform const in out inout flat layout struct return if else for while break continue discard true false";

}  // namespace weft::glsl::words
