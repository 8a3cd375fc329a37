export { startNginx } from '@buzz/test-support/nginx';
