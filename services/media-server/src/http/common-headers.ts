export const ON_EVERY_ANSWER = {
  'Access-Control-Allow-Origin': '*',
  'Access-Control-Allow-Headers': 'Authorization, *',
  'Access-Control-Allow-Methods': 'GET, HEAD, PUT, DELETE',
  'Access-Control-Expose-Headers': 'X-Reason, *',
  'X-Content-Type-Options': 'nosniff',
};
